#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "compare/baseline.h"
#include "os/output.h"
#include "report/comparison.h"
#include "report/report.h"
#include "report/wording.h"
#include "view/comparison_view.h"
#include "view/terminal.h"

/* A score is a sum of fractions, so 100 may come out as 99.99999999999999. */
#define SCORE_SLACK 1e-9

struct gate {
    const char *path, *output;
    double tolerance, min_score;
    bool has_min_score, strict;

    struct report_reader *report;
    struct baseline baseline; /* zeroed without --baseline */
    struct pairing pairing;

    json_t *faults, *doubts, *assurances; /* sentences */
};

static const json_t *head_part(const struct report_reader *reader, const char *key)
{
    return json_object_get(report_reader_head(reader), key);
}

static void move_sentence(json_t *sentences, struct buffer *text)
{
    json_array_append_new(sentences, text_to_json(buffer_span(text)));
    buffer_free(text);
}

static void judge_failures(struct gate *gate)
{
    if (!gate->baseline.reader && gate->has_min_score)
        return;
    const struct pairing *pairing = &gate->pairing;
    const json_t *first = pairing->first_failure;
    const char *newly = gate->baseline.reader ? "newly " : "";
    double count = pairing->diff.overall.newly_failing + (double)pairing->added_failed;
    struct buffer text = {0};
    if (!first) {
        buffer_printf(&text, "No case %sfails.", newly);
        move_sentence(gate->assurances, &text);
        return;
    }
    wording_add_cases(&text, count);
    buffer_printf(&text, " %s%s%s, %s %s: %s", newly,
                  count == 1 ? "fails: " : "fail. The first is ", json_text_at(first, "id"),
                  json_text_at(first, "verdict"), json_text_at(first, "reason"),
                  json_text_at(first, "message"));
    move_sentence(gate->faults, &text);
}

static void judge_score(struct gate *gate)
{
    if (!gate->has_min_score)
        return;
    double score = json_number_at(head_part(gate->report, "summary"), "score");
    bool too_low = score < gate->min_score - SCORE_SLACK;
    struct buffer text = {0};
    buffer_printf(&text, "The score, %.10g, %s the minimum of %.10g.", score,
                  too_low ? "is under" : "reaches", gate->min_score);
    move_sentence(too_low ? gate->faults : gate->assurances, &text);
}

static void judge_cost(struct gate *gate)
{
    if (!gate->baseline.reader)
        return;
    const struct measure *measure = &gate->baseline.measure;
    const struct pairs *pairs = &gate->pairing.diff.overall;
    struct estimate estimate = estimate_of(pairs, &measure->method);
    enum tolerance tolerance = estimate_tolerance(&estimate, &measure->method, gate->tolerance);
    if (tolerance == TOLERANCE_KEPT && !estimate.has_change)
        return;
    static const char *const openings[] = {
        [TOLERANCE_UNCLEAR] = "The cost may or may not be",
        [TOLERANCE_KEPT] = "The cost is not",
        [TOLERANCE_EXCEEDED] = "The cost is",
    };
    struct buffer text = {0};
    buffer_add_text(&text, openings[tolerance]);
    if (gate->tolerance > 0)
        buffer_printf(&text, " more than %g%%", gate->tolerance);
    buffer_add_text(&text, " worse than the baseline's: ");
    wording_add_values(&text, pairs, measure);
    buffer_add_byte(&text, '.');
    json_t *const lists[] = {
        [TOLERANCE_UNCLEAR] = gate->doubts,
        [TOLERANCE_KEPT] = gate->assurances,
        [TOLERANCE_EXCEEDED] = gate->faults,
    };
    move_sentence(lists[tolerance], &text);
}

/* Without a baseline to say which cases count, part of a scenario can fail but never pass. */
static bool check_complete(const struct gate *gate, struct error *error)
{
    bool fails_anyway = gate->pairing.first_failure && !gate->has_min_score;
    return gate->baseline.reader || json_is_true(head_part(gate->report, "complete")) ||
           fails_anyway ||
           fail_input(error,
                      "%s has only some of its scenario's cases; run them all, join shards with "
                      "`fogtrap merge`, or give a --baseline of these cases",
                      gate->path);
}

static bool read_options(struct gate *gate, const struct call *call, struct error *error)
{
    gate->path = call->operands[0];
    gate->output = call_value(call, "output");
    gate->baseline.path = call_value(call, "baseline");
    gate->has_min_score = call_value(call, "min-score") != NULL;
    gate->strict = call_value(call, "strict") != NULL;
    if (call_value(call, "tolerance") && !gate->baseline.path)
        return fail_input(error, "--tolerance needs a --baseline to measure from");
    const char *inputs[] = {gate->path, gate->baseline.path, NULL};
    return call_number(call, "tolerance", 0, 1e6, &gate->tolerance, error) &&
           call_number(call, "min-score", 0, 1e15, &gate->min_score, error) &&
           output_check(gate->output, error) && output_check_not_input(gate->output, inputs, error);
}

static bool read_reports(struct gate *gate, struct error *error)
{
    struct baseline *baseline = &gate->baseline;
    gate->report = report_open(gate->path, error);
    return gate->report &&
           (!baseline->path || baseline_open(baseline, baseline->path, METRIC_COST, error)) &&
           baseline_pair(baseline, gate->report, gate->path, &gate->pairing, error) &&
           baseline_check_covered(baseline, &gate->pairing, gate->path, error) &&
           check_complete(gate, error);
}

static enum status status_of(const struct gate *gate)
{
    if (json_array_size(gate->faults) > 0)
        return STATUS_FAILED;
    return json_array_size(gate->doubts) > 0 ? STATUS_UNDECIDED : STATUS_OK;
}

static json_t *comparison_of(const struct gate *gate)
{
    const struct baseline *baseline = &gate->baseline;
    const char *name = json_text_at(head_part(gate->report, "solver"), "name");
    const json_t *scenario = head_part(gate->report, "scenario");
    struct measure measure = measure_of(METRIC_COST, scenario);
    json_t *comparison = comparison_new(
        "gate", scenario, &measure,
        baseline->reader ? json_text_at(head_part(baseline->reader, "solver"), "name") : NULL);
    if (baseline->reader) {
        comparison_add_variant(comparison, name, &gate->pairing.diff, &baseline->measure);
        baseline_add_notes(baseline, report_reader_head(gate->report), gate->path, &gate->pairing,
                           json_object_get(comparison, "notes"));
    }

    static const char *const outcomes[] = {
        [STATUS_OK] = "passed", [STATUS_FAILED] = "failed", [STATUS_UNDECIDED] = "undecided"};
    enum status status = status_of(gate);
    json_t *reasons = status == STATUS_FAILED      ? gate->faults
                      : status == STATUS_UNDECIDED ? gate->doubts
                                                   : gate->assurances;
    json_put(comparison, "gate",
             json_pack("{ss ss sO sO so so}", "name", name, "outcome", outcomes[status], "reasons",
                       reasons, "score",
                       json_object_get(head_part(gate->report, "summary"), "score"), "min_score",
                       gate->has_min_score ? json_number(gate->min_score) : json_null(),
                       "tolerance", json_number(gate->tolerance)));
    return comparison;
}

/* NULL where nothing is worse than in the baseline. */
static const char *worst_case(const struct gate *gate)
{
    const struct paired_diff *diff = &gate->pairing.diff;
    if (gate->pairing.first_failure)
        return json_text_at(gate->pairing.first_failure, "id");
    return gate->baseline.measure.method.maximize ? diff->greatest_fall.id : diff->greatest_rise.id;
}

static void print_advice(FILE *out, const struct gate *gate)
{
    struct buffer line = {0};
    const char *id = worst_case(gate);
    id = id ? id : json_text_at(gate->pairing.lowest_scoring, "id");
    report_add_again(&line, report_reader_head(gate->report), id, "");
    say(out, STYLE_PLAIN, "To play the worst case again:\n");
    say(out, STYLE_PLAIN, "  %s\n", buffer_text(&line));

    if (gate->baseline.reader) {
        buffer_truncate(&line, 0);
        text_add_shell_word(&line, strcmp(gate->path, "-") == 0 ? "REPORT" : gate->path);
        buffer_add_byte(&line, ' ');
        text_add_shell_word(&line, gate->baseline.path);
        say(out, STYLE_PLAIN, "To accept this report as the new baseline:\n");
        say(out, STYLE_PLAIN, "  cp %s\n", buffer_text(&line));
    }
    buffer_free(&line);
}

static void print(FILE *out, const struct gate *gate, const json_t *comparison)
{
    const json_t *ruling = json_object_get(comparison, "gate"), *reason;
    const char *name = json_text_at(ruling, "name");
    enum status status = status_of(gate);
    if (status == STATUS_FAILED)
        say(out, STYLE_BAD, "%s fails the gate.\n", name);
    else if (status == STATUS_UNDECIDED)
        say(out, STYLE_WARNING, "The gate cannot tell whether %s regressed.\n", name);
    else
        say(out, STYLE_GOOD, "%s passes the gate.\n", name);
    size_t i;
    json_array_foreach (json_object_get(ruling, "reasons"), i, reason)
        say(out, STYLE_PLAIN, "  %s\n", json_string_value(reason));
    if (gate->baseline.reader && status != STATUS_OK) {
        say(out, STYLE_PLAIN, "\n");
        view_details(out, json_array_get(json_object_get(comparison, "variants"), 0));
        say(out, STYLE_PLAIN, "\n");
    }
    view_notes(out, comparison);
    if (status == STATUS_FAILED)
        print_advice(out, gate);
    if (status == STATUS_UNDECIDED)
        say(out, STYLE_PLAIN,
            "%s For an answer, play more cases (--repeat) or raise --tolerance.\n",
            gate->strict ? "Under --strict that does not pass." : "Without --strict that passes.");
}

static enum status decide(struct gate *gate, struct error *error)
{
    judge_failures(gate);
    judge_score(gate);
    judge_cost(gate);
    json_t *comparison = comparison_of(gate);
    print(terminal_beside(gate->output), gate, comparison);
    bool written = !gate->output || output_json(gate->output, comparison, error);
    json_decref(comparison);
    if (!written)
        return error->status;
    enum status status = status_of(gate);
    return status == STATUS_UNDECIDED && !gate->strict ? STATUS_OK : status;
}

static enum status run_gate(const struct call *call, struct error *error)
{
    struct gate gate = {.faults = json_array(), .doubts = json_array(), .assurances = json_array()};
    enum status status = read_options(&gate, call, error) && read_reports(&gate, error)
                             ? decide(&gate, error)
                             : error->status;
    pairing_free(&gate.pairing);
    baseline_close(&gate.baseline);
    report_close(gate.report);
    json_decref(gate.faults);
    json_decref(gate.doubts);
    json_decref(gate.assurances);
    return status;
}

const struct cli_command gate_command = {
    .name = "gate",
    .summary = "fail a CI job if a solver regressed",
    .usage = "REPORT [options]",
    .details = "Exits with 1 on a newly failing case, a score under the minimum, or a cost that\n"
               "is significantly worse than the baseline's. Given neither a baseline nor a\n"
               "minimum, it exits with 1 on any failed case.",
    .example = "fogtrap gate new.json --baseline baseline.json --tolerance 2",
    .options =
        (const struct cli_option[]){
            {"baseline", 0, "FILE", "an accepted report of the same cases"},
            {"tolerance", 0, "PERCENT", "how much worse the cost may be (default: 0)"},
            {"min-score", 0, "POINTS", "the least score that passes"},
            {"strict", 0, NULL, "exit with 4, not 0, when it cannot tell"},
            {"output", 'o', "FILE", "also write the comparison as JSON; - is standard output"},
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run_gate,
};
