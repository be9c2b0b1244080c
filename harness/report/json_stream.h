/* Walks a JSON file that is too big to parse whole. The caller takes the outer punctuation, and
 * jansson parses each value within. */
#ifndef FOGTRAP_REPORT_JSON_STREAM_H
#define FOGTRAP_REPORT_JSON_STREAM_H

#include <jansson.h>

#include "os/input.h"

struct json_stream {
    struct input input;
    off_t offset; /* of the next byte; set it to go back */
    int failure;  /* the errno of a failed read, which otherwise looks like the end */
    off_t window_offset;
    size_t window_size;
    char window[1 << 16];
};

/* Passes a byte-order mark, and refuses what is plainly not JSON text. */
bool json_stream_start(struct json_stream *stream, struct error *error);

/* Passes white space and returns the byte after it, or EOF. */
int json_stream_peek(struct json_stream *stream);

/* Passes that byte too, if it is `byte`. */
bool json_stream_accept(struct json_stream *stream, char byte);

/* Sets an error that names the place, and returns false. */
PRINTF_LIKE(3)
bool json_stream_fail(struct json_stream *stream, struct error *error, const char *format, ...);

/* The next value, with 10.0 read as 10. */
json_t *json_stream_take(struct json_stream *stream, struct error *error);

/* Passes the next value, by its brackets alone where it can: ten times as fast as parsing. */
bool json_stream_skip(struct json_stream *stream, struct error *error);

#endif
