#include "base/field.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

struct field field_root(json_t *value, const char *file, struct error *error)
{
    return (struct field){.value = value, .key = file, .error = error};
}

struct field field_key(const struct field *object, const char *key)
{
    return (struct field){json_object_get(object->value, key), object, key, 0, object->error};
}

struct field field_item(const struct field *array, size_t index)
{
    return (struct field){json_array_get(array->value, index), array, NULL, index, array->error};
}

static void add_path(struct buffer *out, const struct field *field)
{
    if (!field->parent) {
        buffer_add_text(out, field->key);
        return;
    }
    add_path(out, field->parent);
    if (field->key)
        buffer_printf(out, "%s%s", field->parent->parent ? "." : ": ", field->key);
    else
        buffer_printf(out, "[%zu]", field->index);
}

void field_complain(struct field field, const char *format, ...)
{
    char cause[sizeof field.error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    struct buffer path = {0};
    add_path(&path, &field);
    error_set(field.error, STATUS_BAD_INPUT, "%s: %s", buffer_text(&path), cause);
    buffer_free(&path);
}

static bool fail_expecting(struct field field, const char *expected, const char *advice)
{
    struct buffer written = {0}, shown = {0};
    json_add_compact(&written, field.value);
    text_add_excerpt(&shown, buffer_span(&written), 60);
    field_complain(field, "expected %s, found %s%s", expected, buffer_text(&shown), advice);
    buffer_free(&written);
    buffer_free(&shown);
    return false;
}

static bool fail_unknown(struct field field, const char *what, const char *typed,
                         const char *const *known)
{
    struct buffer text = {0};
    text_add_excerpt(&text, span_of(typed), 60);
    buffer_add_byte(&text, '"');
    text_add_suggestion(&text, typed, known);
    field_complain(field, "unknown %s \"%s", what, buffer_text(&text));
    buffer_free(&text);
    return false;
}

bool field_required(struct field field)
{
    return field.value || field_fail(*field.parent, "the key \"%s\" is missing", field.key);
}

bool field_object(struct field field, const char *const *keys, const char *const *more_keys)
{
    if (!field.value)
        return true;
    if (!json_is_object(field.value))
        return fail_expecting(field, "an object", "");
    if (!keys)
        return true;

    const char *known[32] = {0};
    size_t count = 0;
    while (*keys)
        known[count++] = *keys++;
    while (more_keys && *more_keys)
        known[count++] = *more_keys++;

    const char *key;
    json_t *value;
    json_object_foreach (field.value, key, value) {
        size_t i = 0;
        while (i < count && strcmp(known[i], key) != 0)
            i++;
        if (i == count)
            return fail_unknown(field, "key", key, known);
    }
    return true;
}

bool field_list(struct field field)
{
    if (!field.value)
        return true;
    if (!json_is_array(field.value))
        return fail_expecting(field, "an array", "");
    return json_array_size(field.value) > 0 ||
           field_fail(field, "the array is empty; it needs at least one item");
}

static bool is_number(struct field field)
{
    if (json_is_number(field.value))
        return true;
    const char *text = json_string_value(field.value);
    char *end = NULL;
    bool quoted = text && *text && isfinite(strtod(text, &end)) && *end == '\0';
    return fail_expecting(field, "a number", quoted ? ", a string: remove the quotes" : "");
}

bool field_integer(struct field field, int64_t least, int64_t most, int64_t *out)
{
    if (!field.value)
        return true;
    if (!is_number(field))
        return false;
    double real = json_number_value(field.value);
    if (real == floor(real) && fabs(real) < 0x1p62) {
        int64_t whole =
            json_is_integer(field.value) ? json_integer_value(field.value) : (int64_t)real;
        if (whole >= least && whole <= most) {
            *out = whole;
            return true;
        }
    }
    char expected[96];
    snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, least, most);
    return fail_expecting(field, expected, "");
}

bool field_number(struct field field, double least, double most, double *out)
{
    if (!field.value)
        return true;
    if (!is_number(field))
        return false;
    double real = json_number_value(field.value);
    if (real >= least && real <= most) {
        *out = real;
        return true;
    }
    char expected[96];
    snprintf(expected, sizeof expected, "a number from %.15g to %.15g", least, most);
    return fail_expecting(field, expected, "");
}

bool field_string(struct field field, const char **out)
{
    if (!field.value)
        return true;
    if (!json_is_string(field.value))
        return fail_expecting(field, "a string", "");
    *out = json_string_value(field.value);
    return true;
}

bool field_choice(struct field field, const char *const *words, int *out)
{
    const char *typed = NULL;
    if (!field_string(field, &typed))
        return false;
    if (!typed)
        return true;
    const char *start = typed + strspn(typed, " \t");
    size_t size = strlen(start);
    while (size > 0 && isblank((unsigned char)start[size - 1]))
        size--;
    for (int i = 0; words[i]; i++) {
        if (strlen(words[i]) == size && strncasecmp(words[i], start, size) == 0) {
            *out = i;
            return true;
        }
    }
    return fail_unknown(field, "value", typed, words);
}
