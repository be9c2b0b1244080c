#include "compare/gate.h"

#include <math.h>

#include "base/figure.h"
#include "base/text.h"
#include "compare/pairing.h"
#include "compare/wording.h"

/* A score is a sum of fractions, so 100 may come out as 99.99999999999999. */
#define SCORE_SLACK 1e-9

struct gate {
    const struct gate_rules *rules;
    struct report_reader *reader;
    struct comparison *comparison;
    struct arena *arena;
    struct baseline baseline;
    struct pairing pairing;
    struct texts reasons[GATE_UNDECIDED + 1]; /* by the outcome that each speaks for */
};

PRINTF_LIKE(3)
static void add_reason(struct gate *gate, enum gate_outcome outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    LIST_ADD(gate->arena, gate->reasons[outcome], arena_vprintf(gate->arena, format, arguments));
    va_end(arguments);
}

static void judge_failures(struct gate *gate)
{
    if (!gate->rules->baseline && !isnan(gate->rules->min_score))
        return;
    const struct pairing *pairing = &gate->pairing;
    const char *newly = gate->rules->baseline ? "newly " : "";
    double count = pairing->diff.overall.newly_failing + (double)pairing->added_failed;
    if (count == 0)
        add_reason(gate, GATE_PASSED, "No case %sfails.", newly);
    else
        add_reason(gate, GATE_FAILED, "%s %s%s%s, %s", figure_count(count, "case").text, newly,
                   count == 1 ? "fails: " : "fail. The first is ", pairing->first_failure.id,
                   case_result_describe(&pairing->first_failure, gate->arena));
}

static void judge_score(struct gate *gate)
{
    double score = gate->reader->report.summary.totals.score, least = gate->rules->min_score;
    bool too_low = score < least - SCORE_SLACK;
    if (!isnan(least))
        add_reason(gate, too_low ? GATE_FAILED : GATE_PASSED,
                   "The score, %s, %s the minimum of %s.", figure_beside(score, least).text,
                   too_low ? "is under" : "reaches", figure_beside(least, score).text);
}

static void judge_cost(struct gate *gate)
{
    static const struct {
        const char *verb;
        enum gate_outcome outcome;
    } readings[] = {
        [TOLERANCE_UNCLEAR] = {"may or may not be", GATE_UNDECIDED},
        [TOLERANCE_KEPT] = {"is not", GATE_PASSED},
        [TOLERANCE_EXCEEDED] = {"is", GATE_FAILED},
    };
    const struct measure *measure = &gate->baseline.measure;
    const struct pairs *pairs = &gate->pairing.diff.overall;
    struct estimate estimate = estimate_of(pairs, &measure->method);
    double percent = gate->rules->tolerance;
    enum tolerance tolerance = estimate_tolerance(&estimate, &measure->method, percent);
    if (tolerance == TOLERANCE_KEPT && !estimate.has_change)
        return;
    struct buffer values = {0};
    wording_add_values(&values, pairs, measure);
    add_reason(gate, readings[tolerance].outcome, "The cost %s%s worse than the baseline's: %s.",
               readings[tolerance].verb,
               percent > 0 ? arena_printf(gate->arena, " more than %g%%", percent) : "",
               arena_take(gate->arena, &values));
}

/* Without a baseline to say which cases count, part of a scenario can fail but never pass. */
static bool check_complete(const struct gate *gate, struct error *error)
{
    bool fails_anyway = gate->pairing.first_failure.id && isnan(gate->rules->min_score);
    return gate->rules->baseline || gate->reader->report.complete || fails_anyway ||
           fail_input(error,
                      "%s has only some of its scenario's cases; run them all, join shards with "
                      "`fogtrap merge`, or give a --baseline of these cases",
                      gate->reader->name);
}

static const char *worst_case(const struct gate *gate)
{
    const struct pairing *pairing = &gate->pairing;
    const char *id = gate->baseline.measure.method.maximize ? pairing->diff.greatest_fall.id
                                                            : pairing->diff.greatest_rise.id;
    return pairing->first_failure.id ? pairing->first_failure.id
           : id                      ? id
                                     : pairing->lowest_scoring;
}

static void advise(struct gate *gate, const char *text, const char *command)
{
    LIST_ADD(gate->arena, gate->comparison->gate.advice, (struct advice){text, command});
}

static void add_advice(struct gate *gate)
{
    enum gate_outcome outcome = gate->comparison->gate.outcome;
    if (outcome == GATE_FAILED)
        advise(gate, "To play the worst case again:",
               report_again(&gate->reader->report, worst_case(gate), "", gate->arena));
    if (outcome == GATE_FAILED && gate->rules->baseline) {
        struct buffer copy = {0};
        buffer_add_text(&copy, "cp ");
        text_add_shell_word(&copy, gate->reader->name);
        buffer_add_byte(&copy, ' ');
        text_add_shell_word(&copy, gate->rules->baseline->name);
        advise(gate, "To accept this report as the new baseline:", arena_take(gate->arena, &copy));
    }
    if (outcome == GATE_UNDECIDED)
        advise(gate,
               arena_printf(gate->arena,
                            "%s For an answer, play more cases (--repeat) or raise --tolerance.",
                            gate->rules->strict ? "Under --strict that does not pass."
                                                : "Without --strict that passes."),
               NULL);
}

static void conclude(struct gate *gate)
{
    const struct report *report = &gate->reader->report;
    judge_failures(gate);
    judge_score(gate);
    if (gate->rules->baseline) {
        judge_cost(gate);
        comparison_add_variant(gate->comparison, report->solver.name, &gate->pairing.diff,
                               &gate->baseline.measure);
    }
    enum gate_outcome outcome = gate->reasons[GATE_FAILED].count      ? GATE_FAILED
                                : gate->reasons[GATE_UNDECIDED].count ? GATE_UNDECIDED
                                                                      : GATE_PASSED;
    gate->comparison->gate = (struct gate_result){
        .present = true,
        .name = arena_clean(gate->arena, span_of(report->solver.name)),
        .outcome = outcome,
        .reasons = gate->reasons[outcome],
        .score = report->summary.totals.score,
        .min_score = gate->rules->min_score,
        .tolerance = gate->rules->tolerance,
    };
    add_advice(gate);
}

bool gate_decide(struct comparison *comparison, struct report_reader *reader,
                 const struct gate_rules *rules, struct error *error)
{
    struct gate gate = {.rules = rules,
                        .reader = reader,
                        .comparison = comparison,
                        .arena = &comparison->arena,
                        .baseline.measure = measure_of(METRIC_COST, &reader->report.scenario)};
    bool fine =
        !rules->baseline || baseline_read(&gate.baseline, rules->baseline, METRIC_COST, error);
    comparison_start(comparison, "gate", &reader->report.scenario, &gate.baseline.measure,
                     rules->baseline ? rules->baseline->report.solver.name : NULL);
    fine = fine && pairing_make(&gate.pairing, &gate.baseline, reader, comparison, error) &&
           pairing_check_covered(&gate.pairing, &gate.baseline, reader, error) &&
           check_complete(&gate, error);
    if (fine)
        conclude(&gate);
    baseline_free(&gate.baseline);
    return fine;
}
