/* One way to write JSON and to explain JSON that does not parse. */
#ifndef FOGTRAP_BASE_JSON_H
#define FOGTRAP_BASE_JSON_H

#include <jansson.h>
#include <stdint.h>

#include "base/buffer.h"

/* Appends the value on one line. */
void json_add_compact(struct buffer *out, const json_t *value);
void json_add_indented(struct buffer *out, const json_t *value);

/* An integer where the number is whole, so that a cost of 9 is not written 9.0. */
json_t *json_number(double number);

/* Hashes the value, whatever the order of its keys. */
uint64_t json_hash(uint64_t hash, const json_t *value);

/* A member as a string ("" if it is not one) or as a number (0 if it is not one). */
const char *json_text_at(const json_t *object, const char *key);
int64_t json_integer_at(const json_t *object, const char *key);

/* The first key of `object` that has another value, or none, in `other`; else NULL. */
const char *json_differing_key(const json_t *object, const json_t *other);

/* Takes over `value`; `key` is valid UTF-8. */
void json_put(json_t *object, const char *key, json_t *value);

/* The text after any byte-order mark. Fails on UTF-16. */
bool json_skip_mark(const char *file, struct span *text, struct error *error);

/* For a syntax error at the end of `text`: the habit behind it, such as a comment or a trailing
 * comma, as "; ADVICE", or "". */
const char *json_advice(struct span text, const json_error_t *problem);

/* An error names the place, and gives that advice. */
json_t *json_parse(const char *file, struct span text, struct error *error);

#endif
