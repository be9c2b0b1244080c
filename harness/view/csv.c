#include "view/csv.h"

#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

static const char *const case_columns[] = {
    "id", "group", "verdict", "reason", "score", "cost", "reference_cost", "message",
};
static const char *const usage_columns[] = {"cpu_ms", "wall_ms", "peak_rss_kb"};

/* These objects of a case differ by game. Each key that any case has in one becomes a column. */
static const struct {
    const char *key, *prefix;
} open_parts[] = {{"metrics", ""}, {"setup", "setup."}};

/* A spreadsheet computes a cell that starts like a formula, quoted or not; an apostrophe makes it
 * text. */
static void add_text(struct buffer *row, const char *text)
{
    struct buffer clean = {0};
    text_add_clean(&clean, span_of(text));
    const char *cell = buffer_text(&clean);
    char first = cell[strspn(cell, " ")];
    const char *quote = strpbrk(cell, ",;\"") ? "\"" : "";
    buffer_add_text(row, quote);
    if (first && strchr("=+-@", first))
        buffer_add_byte(row, '\'');
    for (; *cell; cell++) {
        if (*cell == '"')
            buffer_add_byte(row, '"');
        buffer_add_byte(row, *cell);
    }
    buffer_add_text(row, quote);
    buffer_free(&clean);
}

static void add_cell(struct buffer *row, const json_t *value)
{
    if (json_is_string(value)) {
        add_text(row, json_string_value(value));
    } else if (json_is_number(value)) {
        json_add_compact(row, value);
    } else if (value && !json_is_null(value)) {
        struct buffer text = {0};
        json_add_compact(&text, value);
        add_text(row, buffer_text(&text));
        buffer_free(&text);
    }
    buffer_add_byte(row, ',');
}

static void put_row(FILE *out, struct buffer *row)
{
    buffer_truncate(row, row->size - 1);
    fprintf(out, "%s\n", buffer_text(row));
    buffer_truncate(row, 0);
}

/* Fills an object for each open part with the keys that occur in it, in order of appearance. */
static bool find_columns(json_t *const *keys, struct report_reader *reader, struct error *error)
{
    json_t *item;
    while (report_next(reader, &item, error)) {
        if (!item) {
            report_rewind(reader);
            return true;
        }
        for (size_t i = 0; i < COUNT_OF(open_parts); i++)
            json_object_update_missing(keys[i], json_object_get(item, open_parts[i].key));
    }
    return false;
}

static void add_header(struct buffer *row, json_t *const *keys)
{
    for (size_t i = 0; i < COUNT_OF(case_columns); i++)
        buffer_printf(row, "%s,", case_columns[i]);
    for (size_t i = 0; i < COUNT_OF(usage_columns); i++)
        buffer_printf(row, "%s,", usage_columns[i]);
    for (size_t i = 0; i < COUNT_OF(open_parts); i++) {
        for (void *at = json_object_iter(keys[i]); at; at = json_object_iter_next(keys[i], at)) {
            json_t *name = json_sprintf("%s%s", open_parts[i].prefix, json_object_iter_key(at));
            add_cell(row, name);
            json_decref(name);
        }
    }
}

static void add_case(struct buffer *row, json_t *const *keys, const json_t *item)
{
    for (size_t i = 0; i < COUNT_OF(case_columns); i++)
        add_cell(row, json_object_get(item, case_columns[i]));
    for (size_t i = 0; i < COUNT_OF(usage_columns); i++)
        add_cell(row, json_object_get(json_object_get(item, "usage"), usage_columns[i]));
    for (size_t i = 0; i < COUNT_OF(open_parts); i++) {
        const json_t *part = json_object_get(item, open_parts[i].key);
        for (void *at = json_object_iter(keys[i]); at; at = json_object_iter_next(keys[i], at))
            add_cell(row, json_object_get(part, json_object_iter_key(at)));
    }
}

bool csv_write(FILE *out, struct report_reader *reader, struct error *error)
{
    json_t *keys[COUNT_OF(open_parts)], *item;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = json_object();
    struct buffer row = {0};
    bool read = find_columns(keys, reader, error);
    if (read) {
        add_header(&row, keys);
        put_row(out, &row);
    }
    while (read && (read = report_next(reader, &item, error)) && item) {
        add_case(&row, keys, item);
        put_row(out, &row);
    }
    buffer_free(&row);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_decref(keys[i]);
    return read;
}
