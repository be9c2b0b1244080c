#include "view/summary.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

#include "base/json.h"
#include "base/text.h"
#include "report/report.h"
#include "view/terminal.h"

enum {
    FAILURES_SHOWN = 3,
    STDERR_LINES_SHOWN = 3,
};

static void print_row(FILE *out, const char *name, int width, const json_t *row, enum style style)
{
    int64_t cases = json_integer_at(row, "cases"), passed = json_integer_at(row, "passed");
    double score = json_number_at(row, "score"), most = json_number_at(row, "max_score");
    /* Short of full marks never reads as full marks. */
    if (score < most && most - score < 0.005)
        score = floor(score * 100) / 100;
    say_padded(out, style, name, width);
    say(out, style, "  %8.2f / %-6g", score, most);
    say(out, passed < cases ? STYLE_BAD : style, "  %7" PRId64 " / %" PRId64 "\n", passed, cases);
}

static void print_scores(FILE *out, const json_t *summary)
{
    const json_t *groups = json_object_get(summary, "groups"), *group;
    int width = text_width("group");
    size_t i;
    json_array_foreach (groups, i, group)
        width = MAX(width, text_width(json_text_at(group, "name")));
    say(out, STYLE_DIM, "%-*s  %8s%9s  %7s\n", width, "group", "score", "", "passed");
    json_array_foreach (groups, i, group) {
        if (json_integer_at(group, "cases") > 0)
            print_row(out, json_text_at(group, "name"), width, group, STYLE_PLAIN);
    }
    print_row(out, "total", width, summary, STYLE_BOLD);
}

static void print_verdicts(FILE *out, const json_t *head)
{
    const json_t *verdicts = json_object_get(json_object_get(head, "summary"), "verdicts");
    const char *separator = "\n";
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        int64_t count = json_integer_at(verdicts, verdict_names[verdict]);
        if (count == 0)
            continue;
        fputs(separator, out);
        say(out, verdict == VERDICT_AC ? STYLE_GOOD : STYLE_BAD, "%s %" PRId64,
            verdict_names[verdict], count);
        separator = "  ";
    }
    fputs("\n", out);
    if (!json_is_true(json_object_get(head, "complete")))
        say(out, STYLE_WARNING, "Only part of the scenario was played.\n");
    if (json_integer_at(verdicts, "JE") > 0)
        say(out, STYLE_WARNING, "JE is not the solver's fault, so this score does not count.\n");
}

static void print_failure(FILE *out, const json_t *head, const json_t *item)
{
    const char *id = json_text_at(item, "id");
    fputs("\n", out);
    say(out, STYLE_BOLD, "%s", id);
    say(out, STYLE_BAD, "  %s %s", json_text_at(item, "verdict"), json_text_at(item, "reason"));
    say(out, STYLE_PLAIN, "  %s\n", json_text_at(item, "message"));
    const json_t *lines = json_object_get(item, "stderr");
    size_t count = json_array_size(lines);
    for (size_t i = count - MIN(count, STDERR_LINES_SHOWN); i < count; i++) {
        const char *text = json_string_value(json_array_get(lines, i));
        struct buffer line = {0};
        text_add_excerpt(&line, span_of(text ? text : ""), 200);
        say(out, STYLE_DIM, "  stderr: %s\n", buffer_text(&line));
        buffer_free(&line);
    }
    struct buffer again = {0};
    report_add_again(&again, head, id, "");
    say(out, STYLE_PLAIN, "  again: %s\n", buffer_text(&again));
    buffer_free(&again);
}

enum status summary_print(FILE *out, const json_t *head, const struct result_store *store)
{
    const json_t *scenario = json_object_get(head, "scenario"),
                 *summary = json_object_get(head, "summary");
    const char *reference = json_text_at(json_object_get(head, "reference"), "name");
    say(out, STYLE_BOLD, "%s on %s", json_text_at(json_object_get(head, "solver"), "name"),
        json_text_at(scenario, "name"));
    say(out, STYLE_PLAIN, " (seed %" PRId64 "%s%s)\n\n", json_integer_at(scenario, "seed"),
        *reference ? ", reference " : "", reference);
    print_scores(out, summary);
    print_verdicts(out, head);

    int64_t failed = json_integer_at(summary, "cases") - json_integer_at(summary, "passed");
    for (size_t shown = 0, place = 0; (int64_t)shown < MIN(failed, FAILURES_SHOWN);
         shown++, place++) {
        struct error ignored;
        place = result_store_next_failure(store, place);
        json_t *item = result_store_case(store, place, &ignored);
        print_failure(out, head, item);
        json_decref(item);
    }
    if (failed > FAILURES_SHOWN)
        fprintf(out, "\n%" PRId64 " more failed.\n", failed - FAILURES_SHOWN);
    if (json_integer_at(json_object_get(summary, "verdicts"), "JE") > 0)
        return STATUS_HARNESS;
    return failed > 0 ? STATUS_FAILED : STATUS_OK;
}
