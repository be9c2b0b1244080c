#include <string.h>

#include "base/json.h"
#include "cli/commands.h"
#include "compare/baseline.h"
#include "os/output.h"
#include "report/comparison.h"
#include "view/comparison_view.h"
#include "view/terminal.h"

static const char *solver_name(const struct report_reader *reader)
{
    return json_text_at(json_object_get(report_reader_head(reader), "solver"), "name");
}

/* Before and after a change, a solver has one name. Then its file tells the variant apart. */
static void name_variant(struct buffer *name, const json_t *comparison, const char *solver,
                         const char *path)
{
    bool taken = strcmp(solver, json_text_at(json_object_get(comparison, "baseline"), "name")) == 0;
    size_t i;
    const json_t *variant;
    json_array_foreach (json_object_get(comparison, "variants"), i, variant)
        taken |= strcmp(solver, json_text_at(variant, "name")) == 0;
    buffer_add_text(name, solver);
    if (taken)
        buffer_printf(name, " (%s)", path);
}

static bool add_report(json_t *comparison, struct baseline *baseline, const char *path,
                       struct error *error)
{
    struct report_reader *report = report_open(path, error);
    if (!report)
        return false;
    struct pairing pairing;
    bool paired = baseline_pair(baseline, report, path, &pairing, error);
    if (paired) {
        struct buffer name = {0};
        name_variant(&name, comparison, solver_name(report), path);
        comparison_add_variant(comparison, buffer_text(&name), &pairing.diff, &baseline->measure);
        baseline_add_notes(baseline, report_reader_head(report), path, &pairing,
                           json_object_get(comparison, "notes"));
        buffer_free(&name);
    }
    pairing_free(&pairing);
    report_close(report);
    return paired;
}

static void print(FILE *out, const json_t *comparison)
{
    const json_t *variants = json_object_get(comparison, "variants"), *variant;
    size_t i;
    json_array_foreach (variants, i, variant) {
        if (i > 0)
            say(out, STYLE_PLAIN, "\n");
        view_sentence(out, variant);
        view_details(out, variant);
    }
    if (json_array_size(variants) > 1)
        say(out, STYLE_DIM, "The intervals are widened so that they hold for all %zu at once.\n",
            json_array_size(variants));
    if (strcmp(json_text_at(comparison, "metric"), metric_names[METRIC_CPU]) == 0)
        say(out, STYLE_DIM,
            "A change in the machine's speed between runs counts as the solver's; "
            "`fogtrap race --metric cpu` is free of that.\n");
    view_notes(out, comparison);
}

static bool compare_all(const struct call *call, struct baseline *baseline, struct error *error)
{
    baseline->measure.method.comparisons = call->operand_count - 1;
    const json_t *scenario = json_object_get(report_reader_head(baseline->reader), "scenario");
    json_t *comparison =
        comparison_new("compare", scenario, &baseline->measure, solver_name(baseline->reader));
    bool done = true;
    for (size_t i = 1; done && i < call->operand_count; i++)
        done = add_report(comparison, baseline, call->operands[i], error);
    const char *output = call_value(call, "output");
    if (done)
        print(terminal_beside(output), comparison);
    done = done && (!output || output_json(output, comparison, error));
    json_decref(comparison);
    return done;
}

static enum status compare(const struct call *call, struct error *error)
{
    int metric = METRIC_COST;
    const char *output = call_value(call, "output");
    struct baseline baseline = {0};
    bool done = call_choice(call, "metric", metric_names, &metric, error) &&
                output_check(output, error) &&
                output_check_not_input(output, call->operands, error) &&
                baseline_open(&baseline, call->operands[0], metric, error) &&
                compare_all(call, &baseline, error);
    baseline_close(&baseline);
    return done ? STATUS_OK : error->status;
}

const struct cli_command compare_command = {
    .name = "compare",
    .summary = "say whether solvers are better or worse than a baseline",
    .usage = "BASELINE REPORT... [options]",
    .details = "Pairs the reports' cases, and gives each change with a 95% interval.\n"
               "It exits with 0 whichever solver is better; `gate` is the command for CI.",
    .example = "fogtrap compare old.json new.json",
    .options =
        (const struct cli_option[]){
            {"metric", 0, "METRIC", "cost (the default), score or cpu"},
            {"output", 'o', "FILE", "also write the comparison as JSON; - is standard output"},
            {0},
        },
    .operands_min = 2,
    .operands_max = SIZE_MAX,
    .run = compare,
};
