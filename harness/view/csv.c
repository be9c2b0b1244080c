#include "view/csv.h"

#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

enum {
    OPEN_PARTS = 2
};

static const char *const open_prefixes[OPEN_PARTS] = {"", "setup."};

/* These objects of a case differ by game. Each key that any case has in one becomes a column. */
static json_t *open_part(const struct case_result *result, size_t i)
{
    return i == 0 ? result->metrics : result->setup;
}

/* A spreadsheet computes a cell that starts like a formula, quoted or not; an apostrophe makes it
 * text. */
void csv_add_text(struct buffer *row, const char *text)
{
    struct buffer clean = {0};
    text_add_clean(&clean, span_of(text ? text : ""));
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
    buffer_add_byte(row, ',');
    buffer_free(&clean);
}

void csv_add_number(struct buffer *row, double number)
{
    if (!isnan(number))
        buffer_printf(row, number == floor(number) && fabs(number) <= SEED_MAX ? "%.0f" : "%.15g",
                      number);
    buffer_add_byte(row, ',');
}

void csv_put_row(FILE *out, struct buffer *row)
{
    buffer_truncate(row, row->size - 1);
    fprintf(out, "%s\n", buffer_text(row));
    buffer_truncate(row, 0);
}

static void add_value(struct buffer *row, const json_t *value)
{
    struct buffer text = {0};
    if (json_is_number(value)) {
        csv_add_number(row, json_number_value(value));
    } else if (json_is_string(value) || !value || json_is_null(value)) {
        csv_add_text(row, json_string_value(value));
    } else {
        json_add_compact(&text, value);
        csv_add_text(row, text.data);
    }
    buffer_free(&text);
}

static void add_header(struct buffer *row, json_t *const *keys)
{
    buffer_add_text(
        row,
        "id,group,verdict,reason,score,cost,reference_cost,message,cpu_ms,wall_ms,peak_rss_kb,");
    for (size_t i = 0; i < OPEN_PARTS; i++) {
        for (void *at = json_object_iter(keys[i]); at; at = json_object_iter_next(keys[i], at)) {
            json_t *name = json_sprintf("%s%s", open_prefixes[i], json_object_iter_key(at));
            add_value(row, name);
            json_decref(name);
        }
    }
}

static void add_case(struct buffer *row, json_t *const *keys, const struct case_result *result)
{
    csv_add_text(row, result->id);
    csv_add_text(row, result->group);
    csv_add_text(row, verdict_names[result->verdict]);
    csv_add_text(row, result->reason);
    csv_add_number(row, result->score);
    csv_add_number(row, result->cost);
    csv_add_number(row, result->reference_cost);
    csv_add_text(row, result->message);
    csv_add_number(row, result->usage.cpu_ms);
    csv_add_number(row, result->usage.wall_ms);
    csv_add_number(row, result->usage.peak_rss_kb);
    for (size_t i = 0; i < OPEN_PARTS; i++) {
        for (void *at = json_object_iter(keys[i]); at; at = json_object_iter_next(keys[i], at))
            add_value(row, json_object_get(open_part(result, i), json_object_iter_key(at)));
    }
}

bool csv_write(FILE *out, struct report_reader *reader, struct error *error)
{
    json_t *keys[OPEN_PARTS];
    for (size_t i = 0; i < OPEN_PARTS; i++)
        keys[i] = json_object();
    const struct case_result *result;
    bool read;
    while ((read = report_next(reader, &result, error)) && result) {
        for (size_t i = 0; i < OPEN_PARTS; i++)
            json_object_update_missing(keys[i], open_part(result, i));
    }
    report_rewind(reader);
    struct buffer row = {0};
    add_header(&row, keys);
    while (read && row.size > 0) {
        csv_put_row(out, &row);
        if ((read = report_next(reader, &result, error)) && result)
            add_case(&row, keys, result);
    }
    buffer_free(&row);
    for (size_t i = 0; i < OPEN_PARTS; i++)
        json_decref(keys[i]);
    return read;
}
