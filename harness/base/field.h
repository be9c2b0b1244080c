/* Checked reading of JSON that users wrote. A field knows its path, so every error reads
 * `FILE: groups[1].cases[0].rows: CAUSE`.
 *
 * A reader succeeds on an absent field and leaves its output alone: set the default first, or
 * call field_required. A field borrows its value and must not outlive its parent. */
#ifndef FOGTRAP_BASE_FIELD_H
#define FOGTRAP_BASE_FIELD_H

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

struct field {
    json_t *value; /* NULL when absent */
    const struct field *parent;
    const char *key; /* NULL for an array's item; the file's name at the root */
    size_t index;
    struct error *error;
};

struct field field_root(json_t *value, const char *file, struct error *error);
struct field field_key(const struct field *object, const char *key);
struct field field_item(const struct field *array, size_t index);

PRINTF_LIKE(2) void field_complain(struct field field, const char *format, ...);
#define field_fail(...) (field_complain(__VA_ARGS__), false)

bool field_required(struct field field);

/* An object whose keys are all in one of two NULL-ended lists. With no list, any object. */
bool field_object(struct field field, const char *const *keys, const char *const *more_keys);

/* An array with at least one item. */
bool field_list(struct field field);

/* Takes 10.0 and 1e3 too. */
bool field_integer(struct field field, int64_t least, int64_t most, int64_t *out);
bool field_number(struct field field, double least, double most, double *out);
bool field_string(struct field field, const char **out);

/* The place, in a NULL-ended list, of a word in any letter case and with any spaces round it. */
bool field_choice(struct field field, const char *const *words, int *out);

#endif
