#include "report/json_stream.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>

#include "base/json.h"

enum {
    VALUE_BYTES_MAX = 64 << 20 /* a lost bracket must not pull the whole file into memory */
};

/* Some of the bytes from `offset` on; none at the end. */
static struct span bytes_at(struct json_stream *stream, off_t offset)
{
    if (offset < stream->window_offset ||
        offset >= stream->window_offset + (off_t)stream->window_size) {
        ssize_t size = input_read(&stream->input, stream->window, sizeof stream->window, offset);
        if (size < 0)
            stream->failure = errno;
        stream->window_offset = offset;
        stream->window_size = MAX(size, 0);
    }
    size_t start = offset - stream->window_offset;
    return (struct span){stream->window + start, stream->window_size - start};
}

bool json_stream_start(struct json_stream *stream, struct error *error)
{
    struct span start = bytes_at(stream, 0);
    if (start.size >= 2 && memcmp(start.data, "\x1f\x8b", 2) == 0)
        return fail_input(error, "%s: the file is compressed; pipe it through zcat",
                          stream->input.name);
    bool fine = json_skip_mark(stream->input.name, &start, error);
    stream->offset = start.data - stream->window;
    return fine;
}

int json_stream_peek(struct json_stream *stream)
{
    for (off_t end = stream->offset + VALUE_BYTES_MAX;; stream->offset++) {
        struct span bytes = bytes_at(stream, stream->offset);
        if (bytes.size == 0)
            return EOF;
        if (!bytes.data[0] || !strchr(" \n\r\t", bytes.data[0]) || stream->offset == end)
            return (unsigned char)bytes.data[0];
    }
}

bool json_stream_accept(struct json_stream *stream, char byte)
{
    bool found = json_stream_peek(stream) == byte;
    stream->offset += found;
    return found;
}

/* Lines are counted only now, so that reading a sound file need not. */
bool json_stream_fail(struct json_stream *stream, struct error *error, const char *format, ...)
{
    bool ended = bytes_at(stream, stream->offset).size == 0;
    errno = stream->failure;
    if (stream->failure)
        return fail_errno(error, stream->input.name, "read it");
    if (ended && stream->offset == 0)
        return fail_input(error, "%s: the file is empty", stream->input.name);
    long line = 1, column = 1;
    for (off_t at = 0; at < stream->offset; at++) {
        bool ends_line = bytes_at(stream, at).data[0] == '\n';
        line += ends_line;
        column = ends_line ? 1 : column + 1;
    }
    struct buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    error_set(error, STATUS_BAD_INPUT, "%s:%ld:%ld: %s", stream->input.name, line, column,
              ended ? "the file ends too early; it is truncated" : cause.data);
    buffer_free(&cause);
    return false;
}

/* Takes over the value, and returns it or its replacement. */
static json_t *make_whole(json_t *value)
{
    if (json_is_real(value)) {
        json_t *number = json_number(json_real_value(value));
        json_decref(value);
        return number;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, make_whole(json_incref(json_array_get(value, i))));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_object_iter_set_new(value, at, make_whole(json_incref(json_object_iter_value(at))));
    return value;
}

struct feed {
    struct json_stream *stream;
    size_t size; /* given to jansson, which reads ahead */
};

static size_t feed_parser(void *room, size_t most, void *context)
{
    struct feed *feed = context;
    struct span bytes = bytes_at(feed->stream, feed->stream->offset + feed->size);
    size_t size = MIN(MIN(bytes.size, most), VALUE_BYTES_MAX - feed->size);
    memcpy(room, bytes.data, size);
    feed->size += size;
    return size;
}

json_t *json_stream_take(struct json_stream *stream, struct error *error)
{
    struct feed feed = {stream, 0};
    json_error_t problem;
    json_t *value = json_load_callback(
        feed_parser, &feed, JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY | JSON_REJECT_DUPLICATES,
        &problem);
    if (value) {
        stream->offset += problem.position;
        return make_whole(value);
    }
    if (feed.size == VALUE_BYTES_MAX) {
        json_stream_fail(stream, error, "this value is over %d MB long", VALUE_BYTES_MAX >> 20);
        return NULL;
    }
    off_t end = stream->offset + problem.position;
    char before[256];
    size_t size = MIN((size_t)end, sizeof before);
    input_read(&stream->input, before, size, end - (off_t)size);
    /* A bad token at the very end was cut short, unless it is the closing brace. */
    bool is_whole =
        bytes_at(stream, end).size > 0 || (size > 0 && before[size - 1] == '}' &&
                                           json_error_code(&problem) == json_error_invalid_syntax);
    stream->offset = end - (problem.position > 0 && is_whole);
    json_stream_fail(stream, error, "%s%s", problem.text,
                     json_advice((struct span){before, size}, &problem));
    return NULL;
}

/* The size of the object that comes next, or 0 if it has no plain end. */
static size_t object_size(struct json_stream *stream)
{
    long depth = 0;
    bool in_string = false, escaped = false;
    struct span bytes = {0};
    for (size_t size = 0; size < VALUE_BYTES_MAX; size++, bytes.data++, bytes.size--) {
        if (bytes.size == 0 && (bytes = bytes_at(stream, stream->offset + size)).size == 0)
            break;
        char byte = bytes.data[0];
        if (in_string && byte == '\n')
            break;
        if (byte == '"' && !escaped)
            in_string = !in_string;
        else if (!in_string && (depth += (byte == '{') - (byte == '}')) == 0)
            return size + 1;
        escaped = byte == '\\' && !escaped;
    }
    return 0;
}

bool json_stream_skip(struct json_stream *stream, struct error *error)
{
    size_t size = json_stream_peek(stream) == '{' ? object_size(stream) : 0;
    json_t *value = size > 0 ? json_null() : json_stream_take(stream, error);
    stream->offset += size;
    json_decref(value);
    return value != NULL;
}
