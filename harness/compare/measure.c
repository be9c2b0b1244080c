#include "compare/measure.h"

#include <string.h>

struct measure measure_of(enum metric metric, const struct report_scenario *scenario)
{
    bool is_cost = metric == METRIC_COST;
    const char *noun = metric_noun(metric, scenario->game);
    return (struct measure){
        .metric = metric,
        .noun = noun,
        .countable = is_cost && strcmp(noun, metric_names[METRIC_COST]) != 0,
        .method = {.maximize =
                       is_cost ? scenario->objective == OBJECTIVE_MAXIMIZE : metric != METRIC_CPU,
                   .zero_is_a_quantity = !is_cost,
                   .comparisons = 1},
    };
}

struct sample measure_case(const struct measure *measure, const struct case_result *result)
{
    struct sample sample = {result->cost, result->verdict == VERDICT_AC};
    if (measure->metric == METRIC_SCORE)
        sample.value = result->score;
    else if (measure->metric == METRIC_CPU && sample.passed)
        sample.value = result->usage.cpu_ms;
    return sample;
}
