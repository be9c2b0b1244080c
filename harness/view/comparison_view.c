#include "view/comparison_view.h"

#include <string.h>
#include <sys/param.h>

#include "base/json.h"
#include "base/text.h"
#include "report/wording.h"
#include "view/terminal.h"

enum {
    IDS_SHOWN = 10,
    NAME_WIDTH_MAX = 48, /* a longer name pushes only its own row out of line */
};

static enum style style_of(const json_t *row)
{
    const char *outcome = json_text_at(row, "outcome");
    if (strcmp(outcome, "better") == 0)
        return STYLE_GOOD;
    return strcmp(outcome, "worse") == 0 ? STYLE_BAD : STYLE_PLAIN;
}

void view_sentence(FILE *out, const json_t *variant)
{
    say(out, style_of(variant), "%s\n", json_text_at(variant, "sentence"));
}

static int widest(const json_t *rows, const char *key, int least)
{
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row)
        least = MAX(least, text_width(json_text_at(row, key)));
    return MIN(least, NAME_WIDTH_MAX);
}

static void print_mean(FILE *out, const json_t *mean)
{
    if (json_is_number(mean))
        say(out, STYLE_PLAIN, " %11.6g", json_number_value(mean));
    else
        say(out, STYLE_PLAIN, " %11s", "-");
}

static void print_group(FILE *out, const json_t *row, int name_width)
{
    bool is_ratio = json_is_number(json_object_get(row, "ratio"));
    const json_t *estimate = json_object_get(row, is_ratio ? "ratio" : "difference");
    const json_t *interval = json_object_get(row, "interval");
    struct buffer failed = {0}, change = {0}, range = {0};
    buffer_printf(&failed, "%.0f -> %.0f", json_number_at(row, "baseline_failed"),
                  json_number_at(row, "failed"));
    if (json_is_number(estimate))
        wording_add_change(&change, json_number_value(estimate), is_ratio);
    for (size_t end = 0; end < json_array_size(interval); end++) {
        buffer_add_text(&range, end ? " to " : "");
        wording_add_change(&range, json_number_value(json_array_get(interval, end)), is_ratio);
    }

    say(out, STYLE_PLAIN, "  ");
    say_padded(out, STYLE_PLAIN, json_text_at(row, "name"), name_width);
    say(out, STYLE_PLAIN, " %7.0f %9s", json_number_at(row, "cases"), failed.data);
    print_mean(out, json_object_get(row, "baseline_mean"));
    print_mean(out, json_object_get(row, "mean"));
    say(out, STYLE_PLAIN, " %8s  %-20s  ", change.size ? change.data : "-",
        range.size ? range.data : "-");
    say(out, style_of(row), "%s\n", json_text_at(row, "outcome"));
    buffer_free(&failed);
    buffer_free(&change);
    buffer_free(&range);
}

static void print_ids(FILE *out, const char *label, const json_t *ids)
{
    size_t count = json_array_size(ids);
    if (count == 0)
        return;
    say(out, STYLE_PLAIN, "  %s:", label);
    for (size_t i = 0; i < MIN(count, IDS_SHOWN); i++)
        say(out, STYLE_PLAIN, "%s %s", i ? "," : "", json_string_value(json_array_get(ids, i)));
    if (count > IDS_SHOWN)
        say(out, STYLE_PLAIN, " and %zu more", count - IDS_SHOWN);
    say(out, STYLE_PLAIN, "\n");
}

static void print_changes(FILE *out, const json_t *changes)
{
    int width = widest(changes, "id", 0);
    size_t i;
    const json_t *change;
    json_array_foreach (changes, i, change) {
        say(out, STYLE_PLAIN, "  %-15s", i ? "" : "changed most:");
        say_padded(out, STYLE_PLAIN, json_text_at(change, "id"), width);
        say(out, STYLE_PLAIN, "  %.15g -> %.15g\n", json_number_at(change, "baseline"),
            json_number_at(change, "value"));
    }
}

void view_details(FILE *out, const json_t *variant)
{
    const json_t *groups = json_object_get(variant, "groups"), *group;
    int width = widest(groups, "name", 5);
    say(out, STYLE_DIM, "  %-*s %7s %9s %11s %11s %8s  %s\n", width, "group", "cases", "failed",
        "baseline", "mean", "change", "95% interval");
    size_t i;
    json_array_foreach (groups, i, group)
        print_group(out, group, width);
    print_ids(out, "newly failing", json_object_get(variant, "newly_failing"));
    print_ids(out, "newly passing", json_object_get(variant, "newly_passing"));
    print_changes(out, json_object_get(variant, "most_changed"));
}

void view_notes(FILE *out, const json_t *comparison)
{
    size_t i;
    const json_t *note;
    json_array_foreach (json_object_get(comparison, "notes"), i, note)
        say(out, STYLE_WARNING, "%s\n", json_string_value(note));
}

static void print_ranking(FILE *out, const json_t *ranking, const char *noun)
{
    int width = widest(ranking, "name", 7);
    say(out, STYLE_DIM, "rank  %-*s %7s %7s %*s%s\n", width, "command", "cases", "failed",
        11 - text_width(noun), "mean ", noun);
    size_t i;
    const json_t *row;
    json_array_foreach (ranking, i, row) {
        say(out, STYLE_PLAIN, "%4zu  ", i + 1);
        say_padded(out, STYLE_PLAIN, json_text_at(row, "name"), width);
        say(out, STYLE_PLAIN, " %7.0f %7.0f", json_number_at(row, "cases"),
            json_number_at(row, "failed"));
        print_mean(out, json_object_get(row, "mean"));
        const char *beaten_by = json_text_at(row, "beaten_by");
        say(out, STYLE_PLAIN, "%s%s\n", *beaten_by ? "  beaten by " : "", beaten_by);
    }
}

void view_race(FILE *out, const json_t *comparison, const char *noun)
{
    const json_t *race = json_object_get(comparison, "race");
    print_ranking(out, json_object_get(race, "ranking"), noun);
    struct buffer cases = {0};
    wording_add_cases(&cases, json_number_at(race, "cases_available"));
    if (json_is_string(json_object_get(race, "winner")))
        say(out, STYLE_GOOD, "%s wins, after %.0f of %s.\n", json_text_at(race, "winner"),
            json_number_at(race, "cases_played"), cases.data);
    else if (json_is_number(json_object_get(race, "more_cases")))
        say(out, STYLE_WARNING,
            "No winner after %s. If the present gap is real, it would take about %.0f more cases; "
            "--repeat K multiplies every count.\n",
            cases.data, json_number_at(race, "more_cases"));
    else
        say(out, STYLE_WARNING,
            "No winner after %s: the leaders are level, so there is no gap to estimate from.\n",
            cases.data);
    buffer_free(&cases);
}
