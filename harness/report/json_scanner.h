/* Finds the values in a JSON file that is too big to parse whole. It follows only strings and
 * brackets; jansson judges each value that is taken. */
#ifndef FOGTRAP_REPORT_JSON_SCANNER_H
#define FOGTRAP_REPORT_JSON_SCANNER_H

#include <jansson.h>
#include <sys/types.h>

#include "base/buffer.h"

struct scan_place {
    off_t offset, line_offset;
    long line;
};

struct scanner {
    const char *name; /* for messages */
    int fd;
    int failure; /* the errno of a failed read, which otherwise looks like the end */
    struct scan_place place;
    const char *next, *end; /* what is left of the chunk */
    struct buffer value;
    char chunk[1 << 16];
};

/* "-" is standard input; what cannot be read twice is copied first. The scanner borrows `path`.
 * Close it even if this fails. */
bool scanner_open(struct scanner *scanner, const char *path, struct error *error);
void scanner_close(struct scanner *scanner);

void scanner_seek(struct scanner *scanner, struct scan_place place);

/* Passes white space and returns the byte after it, or EOF. */
int scanner_peek(struct scanner *scanner);

/* Passes that byte too, if it is `byte`. */
bool scanner_accept(struct scanner *scanner, char byte);

/* Sets an error that names the place, and returns false. */
bool scanner_fail_expecting(struct scanner *scanner, const char *expected, struct error *error);

/* The next value, with 10.0 read as 10. */
json_t *scanner_take(struct scanner *scanner, struct error *error);

/* Passes the next value without parsing it. */
bool scanner_skip(struct scanner *scanner, struct error *error);

#endif
