#include "report/json_scanner.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "os/files.h"
#include "os/input.h"

enum {
    VALUE_BYTES_MAX = 64 << 20 /* a lost bracket must not pull the whole file into memory */
};

static bool has_bytes(struct scanner *scanner)
{
    if (scanner->next < scanner->end)
        return true;
    ssize_t size = TEMP_FAILURE_RETRY(
        pread(scanner->fd, scanner->chunk, sizeof scanner->chunk, scanner->place.offset));
    if (size < 0)
        scanner->failure = errno;
    if (size <= 0)
        return false;
    scanner->next = scanner->chunk;
    scanner->end = scanner->chunk + size;
    return true;
}

static void advance(struct scanner *scanner, const char *to)
{
    for (const char *at = scanner->next; (at = memchr(at, '\n', to - at)); at++) {
        scanner->place.line++;
        scanner->place.line_offset = scanner->place.offset + (at + 1 - scanner->next);
    }
    scanner->place.offset += to - scanner->next;
    scanner->next = to;
}

bool scanner_open(struct scanner *scanner, const char *path, struct error *error)
{
    *scanner = (struct scanner){.name = input_name(path), .fd = input_open(path, error)};
    if (scanner->fd < 0)
        return false;
    scanner_seek(scanner, (struct scan_place){.line = 1});
    if (!has_bytes(scanner))
        return true;
    struct span start = {scanner->next, scanner->end - scanner->next};
    if (start.size >= 2 && memcmp(start.data, "\x1f\x8b", 2) == 0)
        return fail_input(error, "%s: the file is compressed; pipe it through zcat", scanner->name);
    if (!json_skip_mark(scanner->name, &start, error))
        return false;
    advance(scanner, start.data);
    scanner->place.line_offset = scanner->place.offset;
    return true;
}

void scanner_close(struct scanner *scanner)
{
    close_once(&scanner->fd);
    buffer_free(&scanner->value);
}

void scanner_seek(struct scanner *scanner, struct scan_place place)
{
    scanner->place = place;
    scanner->next = scanner->end = scanner->chunk;
}

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

int scanner_peek(struct scanner *scanner)
{
    for (; has_bytes(scanner); advance(scanner, scanner->next + 1)) {
        if (!is_space(*scanner->next))
            return (unsigned char)*scanner->next;
    }
    return EOF;
}

bool scanner_accept(struct scanner *scanner, char byte)
{
    if (scanner_peek(scanner) != byte)
        return false;
    advance(scanner, scanner->next + 1);
    return true;
}

static long column_of(struct scan_place place)
{
    return (long)(place.offset - place.line_offset) + 1;
}

bool scanner_fail_expecting(struct scanner *scanner, const char *expected, struct error *error)
{
    bool ended = scanner_peek(scanner) == EOF;
    errno = scanner->failure;
    if (scanner->failure)
        return fail_errno(error, scanner->name, "read it");
    if (scanner->place.offset == 0 && ended)
        return fail_input(error, "%s: the file is empty", scanner->name);
    return fail_input(error, "%s:%ld:%ld: %s%s", scanner->name, scanner->place.line,
                      column_of(scanner->place), ended ? "" : "expected ",
                      ended ? "the file ends too early; it is truncated" : expected);
}

struct nesting {
    long depth;
    bool in_string, escaped, done;
};

/* Where the value ends, or `end` if it goes on. A line end closes a string, for jansson to
 * refuse, so that a lost quote is reported where it was lost. */
static const char *follow(struct nesting *nesting, const char *at, const char *end)
{
    struct nesting now = *nesting;
    for (; at < end && !now.done; at++) {
        if (now.escaped) {
            now.escaped = false;
        } else if (now.in_string) {
            now.escaped = *at == '\\';
            now.in_string = *at != '"';
            now.done = *at == '\n' || (!now.in_string && now.depth == 0);
        } else if (*at == '"') {
            now.in_string = true;
        } else if (*at == '{' || *at == '[') {
            now.depth++;
        } else if (now.depth == 0 && (*at == ',' || *at == '}' || *at == ']' || is_space(*at))) {
            now.done = true;
            break;
        } else if (*at == '}' || *at == ']') {
            now.done = --now.depth == 0;
        }
    }
    *nesting = now;
    return at;
}

/* Copies the next value's text. False if it has no proper end. */
static bool gather(struct scanner *scanner)
{
    struct nesting nesting = {0};
    buffer_truncate(&scanner->value, 0);
    while (!nesting.done && scanner->value.size < VALUE_BYTES_MAX && has_bytes(scanner)) {
        const char *to = follow(&nesting, scanner->next, scanner->end);
        buffer_add(&scanner->value, (struct span){scanner->next, to - scanner->next});
        advance(scanner, to);
    }
    return nesting.done && !nesting.in_string && scanner->value.size > 0;
}

/* Returns what should replace the value, or NULL. */
static json_t *make_whole(json_t *value)
{
    if (json_is_real(value)) {
        double real = json_real_value(value);
        return real == floor(real) ? json_number(real) : NULL;
    }
    json_t *whole;
    for (size_t i = 0; i < json_array_size(value); i++) {
        if ((whole = make_whole(json_array_get(value, i))))
            json_array_set_new(value, i, whole);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if ((whole = make_whole(json_object_iter_value(at))))
            json_object_iter_set_new(value, at, whole);
    }
    return NULL;
}

/* jansson counts columns from the value's first byte, which need not start its line. */
static void correct_column(const struct scanner *scanner, struct scan_place start,
                           struct error *error)
{
    size_t name_size = strlen(scanner->name);
    if (name_size + 32 > sizeof error->text)
        return;
    char *rest;
    long line = strtol(error->text + name_size + 1, &rest, 10);
    long column = strtol(rest + 1, &rest, 10);
    if (line == start.line)
        error_set(error, STATUS_BAD_INPUT, "%s:%ld:%ld%s", scanner->name, line,
                  column_of(start) + column - 1, rest);
}

static json_t *parse_gathered(struct scanner *scanner, struct scan_place start, struct error *error)
{
    if (scanner->value.size == 0 || scanner->failure) {
        scanner_fail_expecting(scanner, "a value", error);
        return NULL;
    }
    json_t *value = json_parse(scanner->name, start.line, buffer_span(&scanner->value), error);
    if (!value) {
        correct_column(scanner, start, error);
        if (scanner->value.size >= VALUE_BYTES_MAX && strstr(error->text, "ends too early"))
            error_set(error, STATUS_BAD_INPUT, "%s:%ld:%ld: this value is over %d MB long",
                      scanner->name, start.line, column_of(start), VALUE_BYTES_MAX >> 20);
        else if (!has_bytes(scanner) &&
                 !strchr("}]\n", scanner->value.data[scanner->value.size - 1]))
            scanner_fail_expecting(scanner, "more", error);
        return NULL;
    }
    json_t *whole = make_whole(value);
    if (whole)
        json_decref(value);
    return whole ? whole : value;
}

json_t *scanner_take(struct scanner *scanner, struct error *error)
{
    scanner_peek(scanner);
    struct scan_place start = scanner->place;
    gather(scanner);
    return parse_gathered(scanner, start, error);
}

bool scanner_skip(struct scanner *scanner, struct error *error)
{
    scanner_peek(scanner);
    struct scan_place start = scanner->place;
    if (gather(scanner))
        return true;
    json_t *value = parse_gathered(scanner, start, error);
    bool parsed = value != NULL;
    json_decref(value);
    return parsed;
}
