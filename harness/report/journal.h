/* A file of lines that only grows, and that one run holds at a time. */
#ifndef FOGTRAP_REPORT_JOURNAL_H
#define FOGTRAP_REPORT_JOURNAL_H

#include <stdint.h>

#include "base/buffer.h"

struct journal {
    int fd;
    char *path; /* NULL if it has no name */
    uint64_t size;
    struct buffer window; /* the bytes last read */
    uint64_t window_offset;
};

/* With a NULL path it is a scratch file. Close it even if this fails. */
bool journal_open(struct journal *journal, const char *path, struct error *error);

bool journal_append(struct journal *journal, struct span line, struct error *error);

/* The line at `offset`, without its end, until the next call; false if no whole line is there. */
bool journal_line(struct journal *journal, uint64_t offset, struct span *line);

bool journal_truncate(struct journal *journal, uint64_t size, struct error *error);
void journal_close(struct journal *journal, bool keep);

#endif
