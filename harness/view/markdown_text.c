#include "view/markdown_text.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"

enum {
    NAME_BYTES_SHOWN = 200,
    PROSE_BYTES_SHOWN = 1000,
};

/* More backticks than any run of them in the text, so that the text cannot end its code. */
static void add_fence(struct buffer *out, struct span text, size_t least)
{
    size_t size = least;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        size = MAX(size, run + 1);
    }
    while (size-- > 0)
        buffer_add_byte(out, '`');
}

static void add_code(struct buffer *out, struct span text, bool in_table)
{
    const char *padding = text.size == 0 || memchr(text.data, '`', text.size) ? " " : "";
    add_fence(out, text, 1);
    buffer_add_text(out, padding);
    for (size_t i = 0; i < text.size; i++) {
        /* Renderers disagree on whether \\| ends a cell, so a backslash never stands there. */
        if (in_table && text.data[i] == '|')
            buffer_add_text(out, i > 0 && text.data[i - 1] == '\\' ? "x7c" : "\\|");
        else
            buffer_add_byte(out, text.data[i]);
    }
    buffer_add_text(out, padding);
    add_fence(out, text, 1);
}

void markdown_add_name(struct buffer *out, const char *name)
{
    struct buffer clean = {0};
    text_add_excerpt(&clean, span_of(name), NAME_BYTES_SHOWN);
    add_code(out, buffer_span(&clean), true);
    buffer_free(&clean);
}

/* A dot or a comma may only stand between digits: that leaves out host names. */
static bool is_plain(struct span word)
{
    if (span_is(word, "/"))
        return true;
    for (size_t i = 0; i < word.size; i++) {
        unsigned char byte = word.data[i], next = i + 1 < word.size ? word.data[i + 1] : '\0';
        bool after_digit = i > 0 && isdigit((unsigned char)word.data[i - 1]);
        bool in_number = strchr(after_digit ? ".," : "+-", byte) && isdigit(next);
        bool in_word = strchr("-'%", byte) && i > 0;
        if (!isalnum(byte) && byte < 0x80 && !in_number && !in_word)
            return false;
    }
    return true;
}

static void add_word(struct buffer *out, struct span word, bool in_table)
{
    size_t start = 0, end = word.size;
    while (start < end && strchr("(\"", word.data[start]))
        start++;
    while (end > start && strchr(")\",.;:?", word.data[end - 1]))
        end--;
    struct span core = {word.data + start, end - start};
    buffer_add(out, (struct span){word.data, start});
    if (is_plain(core))
        buffer_add(out, core);
    else
        add_code(out, core, in_table);
    buffer_add(out, (struct span){word.data + end, word.size - end});
}

void markdown_add_prose(struct buffer *out, const char *text, bool in_table)
{
    struct buffer clean = {0};
    /* At the start of a line, spaces would make code of it, and "1." a list. */
    text += strspn(text, " \t");
    size_t digits = strspn(text, "0123456789");
    if (digits > 0 && text[digits] && strchr(".)", text[digits]) &&
        strchr(" \t", text[digits + 1])) {
        buffer_printf(out, "%.*s\\", (int)digits, text);
        text += digits;
    }
    text_add_excerpt(&clean, span_of(text), PROSE_BYTES_SHOWN);
    for (struct span rest = buffer_span(&clean), word; span_cut(&rest, ' ', &word);) {
        add_word(out, word, in_table);
        if (rest.size > 0)
            buffer_add_byte(out, ' ');
    }
    buffer_free(&clean);
}

void markdown_add_block(struct buffer *out, struct span lines)
{
    add_fence(out, lines, 3);
    buffer_add_text(out, "text\n");
    buffer_add(out, lines);
    add_fence(out, lines, 3);
}
