#include <inttypes.h>
#include <math.h>

#include "base/json.h"
#include "view/markdown.h"
#include "view/markdown_text.h"

static void add_number(struct buffer *out, const json_t *value)
{
    double number = json_number_value(value);
    if (json_is_number(value))
        buffer_printf(out, fabs(number) >= 1000 ? "%.0f" : "%.4g", number);
    else
        buffer_add_text(out, "n/a");
}

static void add_change(struct buffer *out, const json_t *value, bool is_ratio)
{
    double number = json_number_value(value);
    if (!json_is_number(value))
        buffer_add_text(out, "n/a");
    else if (is_ratio)
        buffer_printf(out, "%+.1f%%", (number - 1) * 100);
    else
        buffer_printf(out, "%+.4g", number);
}

/* The cells that a variant and its groups have alike. */
static void add_result_cells(struct buffer *out, const json_t *result)
{
    const json_t *ratio = json_object_get(result, "ratio");
    const json_t *interval = json_object_get(result, "interval");
    bool is_ratio = json_is_number(ratio);
    buffer_printf(out, " | %" PRId64 " | %" PRId64 " → %" PRId64 " | ",
                  json_integer_at(result, "cases"), json_integer_at(result, "baseline_failed"),
                  json_integer_at(result, "failed"));
    add_number(out, json_object_get(result, "baseline_mean"));
    buffer_add_text(out, " → ");
    add_number(out, json_object_get(result, "mean"));
    buffer_add_text(out, " | ");
    add_change(out, is_ratio ? ratio : json_object_get(result, "difference"), is_ratio);
    buffer_add_text(out, " | ");
    add_change(out, json_array_get(interval, 0), is_ratio);
    if (json_is_array(interval)) {
        buffer_add_text(out, " to ");
        add_change(out, json_array_get(interval, 1), is_ratio);
    }
    buffer_add_text(out, " | ");
    markdown_add_cell(out, json_text_at(result, "outcome"));
    buffer_add_text(out, " |\n");
}

static void add_results(struct buffer *out, const json_t *variant)
{
    buffer_add_text(out, "\n| group | cases | failed | mean | change | 95% interval | outcome |\n"
                         "|---|--:|--:|--:|--:|--:|---|\n| **all**");
    add_result_cells(out, variant);
    const json_t *groups = json_object_get(variant, "groups");
    size_t count = json_array_size(groups);
    for (size_t i = 0; count > 1 && i < count && i < MARKDOWN_ROWS_SHOWN; i++) {
        buffer_add_text(out, "| ");
        markdown_add_cell(out, json_text_at(json_array_get(groups, i), "name"));
        add_result_cells(out, json_array_get(groups, i));
    }
    if (count > MARKDOWN_ROWS_SHOWN)
        buffer_printf(out, "\nAnd %zu more groups.\n", count - MARKDOWN_ROWS_SHOWN);
}

/* Of ids, or of {id, baseline, value}. */
static void add_cases(struct buffer *out, const char *title, const json_t *cases)
{
    size_t count = json_array_size(cases);
    if (count == 0)
        return;
    buffer_printf(out, "\n**%s:** ", title);
    for (size_t i = 0; i < count && i < MARKDOWN_CASES_SHOWN; i++) {
        const json_t *item = json_array_get(cases, i);
        buffer_add_text(out, i > 0 ? ", " : "");
        if (json_is_string(item)) {
            markdown_add_name(out, json_string_value(item));
            continue;
        }
        markdown_add_name(out, json_text_at(item, "id"));
        buffer_add_text(out, " (");
        add_number(out, json_object_get(item, "baseline"));
        buffer_add_text(out, " → ");
        add_number(out, json_object_get(item, "value"));
        buffer_add_byte(out, ')');
    }
    if (count > MARKDOWN_CASES_SHOWN)
        buffer_printf(out, " and %zu more", count - MARKDOWN_CASES_SHOWN);
    buffer_add_byte(out, '\n');
}

static void add_variant(struct buffer *out, const json_t *comparison, const json_t *variant)
{
    buffer_add_text(out, "\n#### ");
    markdown_add_name(out, json_text_at(variant, "name"));
    buffer_add_text(out, " against ");
    markdown_add_name(out, json_text_at(json_object_get(comparison, "baseline"), "name"));
    buffer_add_text(out, "\n\n**Result:** ");
    markdown_add_prose(out, json_text_at(variant, "sentence"));
    buffer_add_byte(out, '\n');
    add_results(out, variant);
    add_cases(out, "Newly failing", json_object_get(variant, "newly_failing"));
    add_cases(out, "Newly passing", json_object_get(variant, "newly_passing"));
    add_cases(out, "Changed most", json_object_get(variant, "most_changed"));
}

static void add_gate(struct buffer *out, const json_t *gate)
{
    buffer_add_text(out, "\n**Gate ");
    markdown_add_prose(out, json_text_at(gate, "outcome"));
    buffer_add_text(out, "** for ");
    markdown_add_name(out, json_text_at(gate, "name"));
    buffer_add_text(out, ", with a score of ");
    add_number(out, json_object_get(gate, "score"));
    buffer_add_byte(out, '.');
    const json_t *reasons = json_object_get(gate, "reasons");
    for (size_t i = 0; i < json_array_size(reasons); i++) {
        const char *reason = json_string_value(json_array_get(reasons, i));
        buffer_add_byte(out, ' ');
        markdown_add_prose(out, reason ? reason : "");
    }
    buffer_add_byte(out, '\n');
}

static void add_ranking(struct buffer *out, const json_t *ranking)
{
    buffer_add_text(out, "\n| rank | command | cases | failed | mean | beaten by |\n"
                         "|--:|---|--:|--:|--:|---|\n");
    size_t count = json_array_size(ranking);
    for (size_t i = 0; i < count && i < MARKDOWN_ROWS_SHOWN; i++) {
        const json_t *entrant = json_array_get(ranking, i);
        buffer_printf(out, "| %zu | ", i + 1);
        markdown_add_cell(out, json_text_at(entrant, "name"));
        buffer_printf(out, " | %" PRId64 " | %" PRId64 " | ", json_integer_at(entrant, "cases"),
                      json_integer_at(entrant, "failed"));
        add_number(out, json_object_get(entrant, "mean"));
        buffer_add_text(out, " | ");
        if (*json_text_at(entrant, "beaten_by"))
            markdown_add_cell(out, json_text_at(entrant, "beaten_by"));
        buffer_add_text(out, " |\n");
    }
    if (count > MARKDOWN_ROWS_SHOWN)
        buffer_printf(out, "\nAnd %zu more commands.\n", count - MARKDOWN_ROWS_SHOWN);
}

static void add_race(struct buffer *out, const json_t *race)
{
    const char *winner = json_text_at(race, "winner");
    buffer_add_text(out, *winner ? "\n**Winner:** " : "\n**No winner**");
    if (*winner)
        markdown_add_name(out, winner);
    buffer_printf(out, " after %" PRId64 " of %" PRId64 " cases.",
                  json_integer_at(race, "cases_played"), json_integer_at(race, "cases_available"));
    if (json_number_at(race, "more_cases") > 0)
        buffer_printf(out, " It would take about %.0f more.", json_number_at(race, "more_cases"));
    buffer_add_byte(out, '\n');
    add_ranking(out, json_object_get(race, "ranking"));
}

void markdown_add_comparison(struct buffer *out, const json_t *comparison)
{
    const json_t *gate = json_object_get(comparison, "gate");
    const json_t *race = json_object_get(comparison, "race");
    const json_t *variants = json_object_get(comparison, "variants");
    buffer_add_text(out, "### ");
    markdown_add_name(out, json_text_at(json_object_get(comparison, "scenario"), "name"));
    buffer_add_text(out, ", by ");
    markdown_add_prose(out, json_text_at(comparison, "metric"));
    buffer_add_byte(out, '\n');
    if (json_is_object(gate))
        add_gate(out, gate);
    if (json_is_object(race))
        add_race(out, race);
    size_t count = json_array_size(variants);
    for (size_t i = 0; i < count && i < MARKDOWN_ROWS_SHOWN; i++)
        add_variant(out, comparison, json_array_get(variants, i));
    if (count > MARKDOWN_ROWS_SHOWN)
        buffer_printf(out, "\nAnd %zu more variants.\n", count - MARKDOWN_ROWS_SHOWN);
}
