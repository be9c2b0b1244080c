#include "report/measure.h"

#include <string.h>

#include "base/json.h"
#include "game/game.h"

const char *const metric_names[] = {"cost", "score", "cpu", NULL};

struct measure measure_of(enum metric metric, const json_t *scenario)
{
    struct measure measure = {
        .metric = metric,
        .noun = metric == METRIC_CPU ? "CPU time" : metric_names[metric],
        .method = {.maximize = metric == METRIC_SCORE,
                   .zero_is_a_quantity = metric != METRIC_COST,
                   .comparisons = 1},
    };
    if (metric != METRIC_COST)
        return measure;
    measure.method.maximize = strcmp(json_text_at(scenario, "objective"), "maximize") == 0;
    const struct game_type *game = game_type_named(json_text_at(scenario, "game"));
    if (game) {
        measure.noun = game->cost_unit;
        measure.countable = true;
    }
    return measure;
}

struct sample measure_case(const struct measure *measure, const json_t *item)
{
    bool passed = strcmp(json_text_at(item, "verdict"), verdict_names[VERDICT_AC]) == 0;
    if (!passed)
        return (struct sample){.has_value = measure->metric == METRIC_SCORE};
    const json_t *value = measure->metric == METRIC_CPU
                              ? json_object_get(json_object_get(item, "usage"), "cpu_ms")
                              : json_object_get(item, metric_names[measure->metric]);
    return (struct sample){
        .value = json_number_value(value), .passed = true, .has_value = json_is_number(value)};
}
