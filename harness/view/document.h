/* What a view shows: titles, sentences, tables and listings, with every figure already rounded. The
 * terminal, Markdown and the page only lay it out. Its texts need not be clean. */
#ifndef FOGTRAP_VIEW_DOCUMENT_H
#define FOGTRAP_VIEW_DOCUMENT_H

#include "base/record.h"

enum tone {
    TONE_PLAIN,
    TONE_STRONG,
    TONE_FAINT,
    TONE_GOOD,
    TONE_BAD,
    TONE_WARNING,
};

enum block_kind {
    BLOCK_TITLE,
    BLOCK_HEADING, /* starts a section */
    BLOCK_SENTENCE,
    BLOCK_TABLE,
    BLOCK_LISTING, /* lines that stay as they are: a command, a solver's output */
};

enum column_kind {
    COLUMN_NAME,   /* users' text */
    COLUMN_FIGURE, /* a number, or a few */
    COLUMN_WORDS,  /* our own, in the row's tone */
};

struct column {
    const char *title;
    enum column_kind kind;
};

struct row {
    struct texts cells;
    enum tone tone;
    /* What the page draws beside it: a share from 0 to 1 in `bar`; or, in `interval`, a change and
     * perhaps both its ends, as distances from "no change". */
    LIST(double) bar;
    LIST(double) interval;
};

struct block {
    enum block_kind kind;
    enum tone tone;
    const char *text; /* a listing's label, which may be "" */
    const char *id;   /* a section's, on the page */
    bool is_detail;   /* a terminal leaves it out */
    struct texts lines;
    LIST(struct column) columns;
    LIST(struct row) rows;
};

/* Zeroed, it is empty. It borrows from what it shows. */
struct document {
    LIST(struct block) blocks;
    bool adds_details; /* marks the blocks that are added while it is set */
    struct arena arena;
};

extern const struct member document_members[];

/* What these return lasts until the next block, or row, is added. */

PRINTF_LIKE(4)
struct block *document_add(struct document *document, enum block_kind kind, enum tone tone,
                           const char *format, ...);

#define document_say(document, ...) document_add(document, BLOCK_SENTENCE, __VA_ARGS__)

void document_add_section(struct document *document, const char *id, const char *heading);

/* Adds nothing if there are no lines. */
void document_add_listing(struct document *document, const char *label, struct texts lines);
void document_add_command(struct document *document, const char *label, const char *command);

/* A table's columns end with a zeroed one. Rows and cells go to the last table and the last row. */
void document_add_table(struct document *document, const struct column *columns);
struct row *document_add_row(struct document *document, enum tone tone);
PRINTF_LIKE(2) void document_add_cell(struct document *document, const char *format, ...);

#endif
