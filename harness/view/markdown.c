#include "view/markdown.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "report/report.h"
#include "view/markdown_text.h"

enum {
    FAILURES_DETAILED = 3,
    LINE_BYTES_SHOWN = 120,
};

static void add_score(struct buffer *out, const json_t *summary)
{
    buffer_printf(out, "%.15g / %.15g", round(json_number_at(summary, "score") * 100) / 100,
                  round(json_number_at(summary, "max_score") * 100) / 100);
}

static void add_headline(struct buffer *out, const json_t *head)
{
    const json_t *summary = json_object_get(head, "summary");
    buffer_add_text(out, "### ");
    markdown_add_name(out, json_text_at(json_object_get(head, "solver"), "name"));
    buffer_add_text(out, " on ");
    markdown_add_name(out, json_text_at(json_object_get(head, "scenario"), "name"));
    buffer_add_text(out, "\n\n**Score ");
    add_score(out, summary);
    buffer_printf(out, "**, with %" PRId64 " of %" PRId64 " cases passed",
                  json_integer_at(summary, "passed"), json_integer_at(summary, "cases"));
    const char *separator = ": ";
    for (int verdict = VERDICT_AC + 1; verdict < VERDICT_COUNT; verdict++) {
        const char *name = verdict_names[verdict];
        int64_t count = json_integer_at(json_object_get(summary, "verdicts"), name);
        if (count > 0) {
            buffer_printf(out, "%s%" PRId64 " %s", separator, count, name);
            separator = ", ";
        }
    }
    buffer_add_text(out, ".\n");
    if (!json_is_true(json_object_get(head, "complete")))
        buffer_add_text(out, "\n**Incomplete:** some of the scenario's cases were not played.\n");
}

static void add_groups(struct buffer *out, const json_t *groups)
{
    buffer_add_text(out, "\n| group | score | passed |\n|---|--:|--:|\n");
    size_t count = json_array_size(groups);
    for (size_t i = 0; i < count && i < MARKDOWN_ROWS_SHOWN; i++) {
        const json_t *group = json_array_get(groups, i);
        buffer_add_text(out, "| ");
        markdown_add_cell(out, json_text_at(group, "name"));
        buffer_add_text(out, " | ");
        add_score(out, group);
        buffer_printf(out, " | %" PRId64 " / %" PRId64 " |\n", json_integer_at(group, "passed"),
                      json_integer_at(group, "cases"));
    }
    if (count > MARKDOWN_ROWS_SHOWN)
        buffer_printf(out, "\nAnd %zu more groups.\n", count - MARKDOWN_ROWS_SHOWN);
}

static void add_lines(struct buffer *out, const char *title, const json_t *lines)
{
    if (json_array_size(lines) > 0)
        buffer_printf(out, "\n%s:\n", title);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        buffer_add_text(out, "  ");
        text_add_excerpt(out, span_of(json_string_value(json_array_get(lines, i))),
                         LINE_BYTES_SHOWN);
        buffer_add_byte(out, '\n');
    }
}

static void add_failure(struct buffer *out, const json_t *head, const json_t *item, bool detailed)
{
    buffer_printf(out, "\n**%s** ", json_text_at(item, "verdict"));
    markdown_add_name(out, json_text_at(item, "id"));
    buffer_add_text(out, " (");
    markdown_add_prose(out, json_text_at(item, "reason"));
    buffer_add_text(out, "): ");
    markdown_add_prose(out, json_text_at(item, "message"));
    buffer_add_byte(out, '\n');
    if (!detailed)
        return;
    struct buffer lines = {0};
    buffer_add_text(&lines, "again: ");
    report_add_again(&lines, head, json_text_at(item, "id"), "");
    buffer_add_byte(&lines, '\n');
    add_lines(&lines, "dialogue", json_object_get(item, "dialogue"));
    add_lines(&lines, "standard error", json_object_get(item, "stderr"));
    buffer_add_byte(out, '\n');
    markdown_add_block(out, buffer_span(&lines));
    buffer_free(&lines);
}

static bool add_report(struct buffer *out, struct report_reader *reader, struct error *error)
{
    const json_t *head = report_reader_head(reader);
    add_headline(out, head);
    add_groups(out, json_object_get(json_object_get(head, "summary"), "groups"));
    size_t failures = 0;
    json_t *item;
    bool read;
    while ((read = report_next(reader, &item, error)) && item) {
        if (strcmp(json_text_at(item, "verdict"), "AC") != 0 && ++failures <= MARKDOWN_CASES_SHOWN)
            add_failure(out, head, item, failures <= FAILURES_DETAILED);
    }
    if (failures > MARKDOWN_CASES_SHOWN)
        buffer_printf(out, "\nAnd %zu more failed.\n", failures - MARKDOWN_CASES_SHOWN);
    return read;
}

bool markdown_write(FILE *out, struct report_reader *reader, struct error *error)
{
    const json_t *head = report_reader_head(reader);
    struct buffer text = {0};
    bool read = true;
    if (strcmp(json_text_at(head, "kind"), "comparison") == 0)
        markdown_add_comparison(&text, head);
    else
        read = add_report(&text, reader, error);
    /* The blank line keeps a table apart from whatever is appended to the same page. */
    if (read)
        fprintf(out, "%s\n", buffer_text(&text));
    buffer_free(&text);
    return read;
}
