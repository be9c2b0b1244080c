#include "base/json.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "base/random.h"

#define DUMP_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

static int add_to_buffer(const char *data, size_t size, void *buffer)
{
    buffer_add(buffer, (struct span){data, size});
    return 0;
}

/* Fails, and appends nothing, if a byte needs an escape. */
static bool add_plain_string(struct buffer *out, struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            return false;
    }
    buffer_add_byte(out, '"');
    buffer_add(out, text);
    buffer_add_byte(out, '"');
    return true;
}

static void add_object(struct buffer *out, const json_t *object)
{
    const char *key;
    json_t *value;
    char before = '{';
    json_object_foreach ((json_t *)object, key, value) {
        buffer_add_byte(out, before);
        if (!add_plain_string(out, span_of(key))) {
            json_t *text = json_string_nocheck(key);
            json_add_compact(out, text);
            json_decref(text);
        }
        buffer_add_byte(out, ':');
        json_add_compact(out, value);
        before = ',';
    }
    buffer_add_text(out, before == '{' ? "{}" : "}");
}

/* Every case goes through here twice, and jansson calls snprintf for each object and integer. */
void json_add_compact(struct buffer *out, const json_t *value)
{
    if (json_is_object(value))
        add_object(out, value);
    else if (json_is_integer(value))
        buffer_add_integer(out, json_integer_value(value));
    else if (!json_is_string(value) ||
             !add_plain_string(out,
                               (struct span){json_string_value(value), json_string_length(value)}))
        json_dump_callback(value, add_to_buffer, out, DUMP_FLAGS | JSON_COMPACT);
}

void json_add_indented(struct buffer *out, const json_t *value)
{
    json_dump_callback(value, add_to_buffer, out, DUMP_FLAGS | JSON_INDENT(2));
}

json_t *json_number(double number)
{
    bool whole = number == floor(number) && fabs(number) <= (double)SEED_MAX;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static int add_to_hash(const char *data, size_t size, void *hash)
{
    *(uint64_t *)hash = hash_add(*(uint64_t *)hash, (struct span){data, size});
    return 0;
}

uint64_t json_hash(uint64_t hash, const json_t *value)
{
    json_dump_callback(value, add_to_hash, &hash, DUMP_FLAGS | JSON_COMPACT | JSON_SORT_KEYS);
    return hash;
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

const char *json_differing_key(const json_t *object, const json_t *other)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        if (!json_equal(value, json_object_get(other, key)))
            return key;
    }
    return NULL;
}

void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

bool json_skip_mark(const char *file, struct span *text, struct error *error)
{
    if (text->size >= 3 && memcmp(text->data, "\xef\xbb\xbf", 3) == 0)
        *text = (struct span){text->data + 3, text->size - 3};
    if (text->size >= 4 && (text->data[2] == '\0') != (text->data[3] == '\0'))
        return fail_input(error, "%s:1:1: the file is UTF-16; save it as UTF-8", file);
    return true;
}

const char *json_advice(struct span text, const json_error_t *problem)
{
    size_t end = text.size;
    if (json_error_code(problem) == json_error_invalid_utf8)
        return "; save the file as UTF-8";
    if (json_error_code(problem) == json_error_null_character)
        return "; remove the \\u0000 from the string before this place";
    if (json_error_code(problem) == json_error_premature_end_of_input)
        return text.size == 0 ? "; the file is empty" : "; the file ends too early";
    if (end == 0 || json_error_code(problem) == json_error_duplicate_key)
        return "";
    char last = text.data[end - 1];
    if (last == '/' || last == '#')
        return "; JSON has no comments: use a \"description\" key";
    if (last == '\'' || strstr(problem->text, "\xe2\x80\x9c"))
        return "; JSON needs plain double quotes";
    size_t before = end - 1;
    while (before > 0 && isspace((unsigned char)text.data[before - 1]))
        before--;
    if ((last == '}' || last == ']') && before > 0 && text.data[before - 1] == ',')
        return "; remove the trailing comma before it";
    return "";
}

json_t *json_parse(const char *file, struct span text, struct error *error)
{
    json_error_t problem;
    json_t *value =
        json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);
    if (value)
        return value;
    /* jansson's position is just past the token that it could not take. */
    text.size = MIN((size_t)MAX(problem.position, 0), text.size);
    error_set(error, STATUS_BAD_INPUT, "%s:%d:%d: %s%s", file, MAX(problem.line, 1),
              MAX(problem.column, 1), problem.text, json_advice(text, &problem));
    return NULL;
}
