#include <math.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/results.h"
#include "compare/gate.h"

static bool read_rules(struct gate_rules *rules, const struct call *call, struct manifest *manifest,
                       struct error *error)
{
    const char *baseline = call_value(call, "baseline");
    *rules = (struct gate_rules){.min_score = NAN, .strict = call_value(call, "strict") != NULL};
    if (call_value(call, "tolerance") && !baseline)
        return fail_input(error, "--tolerance needs a --baseline to measure from");
    return call_number(call, "tolerance", 0, 1e6, &rules->tolerance, error) &&
           call_number(call, "min-score", 0, 1e15, &rules->min_score, error) &&
           (!baseline || (rules->baseline = open_report(baseline, NULL, manifest, error)));
}

static enum status status_of(enum gate_outcome outcome, bool strict)
{
    if (outcome == GATE_FAILED)
        return STATUS_FAILED;
    return outcome == GATE_UNDECIDED && strict ? STATUS_UNDECIDED : STATUS_OK;
}

static enum status run_gate(const struct call *call, struct error *error)
{
    const char *output = call_value(call, "output");
    struct manifest manifest = {0};
    struct comparison comparison = {0};
    struct gate_rules rules;
    struct report_reader *reader = NULL;
    bool done = read_rules(&rules, call, &manifest, error) &&
                (reader = open_report(call->operands[0], NULL, &manifest, error)) &&
                manifest_check_output(&manifest, "-o", output, error) &&
                gate_decide(&comparison, reader, &rules, error) &&
                deliver_comparison(&comparison, output, error);
    report_close(reader);
    report_close(rules.baseline);
    arena_free(&comparison.arena);
    manifest_free(&manifest);
    return done ? status_of(comparison.gate.outcome, rules.strict) : error->status;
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
