#include "compare/measure.h"

#include <math.h>
#include <string.h>

struct measure measure_of(enum metric metric, const struct report_scenario *scenario)
{
    bool is_cost = metric == METRIC_COST;
    const char *noun = metric_noun(metric, scenario->game);
    return (struct measure){
        .metric = metric,
        .noun = noun,
        .countable = is_cost && strcmp(noun, metric_names[METRIC_COST]) != 0,
        .cost_rises = scenario->objective == OBJECTIVE_MAXIMIZE,
        .method = {.maximize =
                       is_cost ? scenario->objective == OBJECTIVE_MAXIMIZE : metric != METRIC_CPU,
                   .zero_is_a_quantity = !is_cost,
                   .comparisons = 1},
    };
}

struct sample measure_case(const struct measure *measure, const struct case_result *result)
{
    struct sample sample = {result->cost, result->verdict == VERDICT_AC};
    /* Such a case has full marks only because there was nothing to set against the reference. */
    bool lacks_number = sample.passed && isnan(result->cost) && !isnan(result->reference_cost);
    if (measure->metric == METRIC_SCORE)
        sample.value = lacks_number ? NAN : result->score;
    else if (measure->metric == METRIC_CPU && sample.passed)
        sample.value = result->usage.cpu_ms;
    return sample;
}

bool measure_check_case(const struct measure *measure, const char *source,
                        const struct case_result *result, struct error *error)
{
    if (measure->metric == METRIC_CPU && !result->usage.present)
        return fail_input(error, "%s: %s has no \"usage\", so there is no CPU time to compare",
                          source, result->id);
    return measure->metric != METRIC_RELATIVE || result->verdict != VERDICT_AC ||
           result->cost > 0 ||
           fail_input(error,
                      "%s: %s passed without a number above 0, which --metric relative needs",
                      source, result->id);
}

double measure_best(const struct measure *measure, double cost, double other)
{
    return measure->cost_rises ? fmax(cost, other) : fmin(cost, other);
}

struct sample measure_relative(const struct measure *measure, struct sample sample, double best)
{
    if (measure->metric == METRIC_RELATIVE)
        sample.value = !sample.passed ? 0
                                      : 100 * (measure->cost_rises ? sample.value / best
                                                                   : best / sample.value);
    return sample;
}

void measure_relate(const struct measure *measure, struct sample *samples, size_t count,
                    size_t stride)
{
    double best = NAN;
    for (size_t at = 0; at < count * stride; at += stride) {
        if (samples[at].passed)
            best = measure_best(measure, best, samples[at].value);
    }
    for (size_t at = 0; at < count * stride; at += stride)
        samples[at] = measure_relative(measure, samples[at], best);
}
