#include "report/comparison.h"

#include "base/json.h"
#include "base/text.h"
#include "report/wording.h"

static const char *const rating_names[] = {
    [RATED_UNDECIDED] = "undecided",
    [RATED_SAME] = "same",
    [RATED_BETTER] = "better",
    [RATED_WORSE] = "worse",
};

json_t *comparison_new(const char *command, const json_t *scenario, const struct measure *measure,
                       const char *baseline)
{
    json_t *comparison = json_object();
    json_put(comparison, "version", json_integer(COMPARISON_VERSION));
    json_put(comparison, "kind", json_string("comparison"));
    json_put(comparison, "command", json_string(command));
    json_put(comparison, "scenario",
             json_pack("{ss ss}", "name", json_text_at(scenario, "name"), "game",
                       json_text_at(scenario, "game")));
    json_put(comparison, "metric", json_string(metric_names[measure->metric]));
    json_put(comparison, "objective",
             json_string(measure->method.maximize ? "maximize" : "minimize"));
    json_put(comparison, "baseline",
             baseline ? json_pack("{so}", "name", text_to_json(span_of(baseline))) : json_null());
    json_put(comparison, "variants", json_array());
    json_put(comparison, "notes", json_array());
    json_put(comparison, "gate", json_null());
    json_put(comparison, "race", json_null());
    return comparison;
}

static json_t *number_if(bool known, double number)
{
    return known ? json_number(number) : json_null();
}

static json_t *row_of(const char *name, const struct pairs *pairs, const struct method *method)
{
    struct estimate estimate = estimate_of(pairs, method);
    bool known = estimate.has_change;
    json_t *row = json_object();
    json_put(row, "name", text_to_json(span_of(name)));
    json_put(row, "cases", json_number(pairs->cases));
    json_put(row, "failed", json_number(pairs->both_failed + pairs->newly_failing));
    json_put(row, "baseline_failed", json_number(pairs->both_failed + pairs->newly_passing));
    json_put(row, "compared", json_number(pairs->compared));
    json_put(row, "mean", number_if(known, estimate.variant_mean));
    json_put(row, "baseline_mean", number_if(known, estimate.baseline_mean));
    json_put(row, "ratio", number_if(known && estimate.is_ratio, estimate.change));
    json_put(row, "difference", number_if(known && !estimate.is_ratio, estimate.change));
    json_put(row, "interval",
             estimate.has_interval
                 ? json_pack("[oo]", json_number(estimate.low), json_number(estimate.high))
                 : json_null());
    json_put(row, "outcome", json_string(rating_names[estimate.rating]));
    return row;
}

static json_t *changes_of(const struct paired_diff *diff)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < PAIRED_CHANGES_MAX && diff->most_changed[i].id; i++) {
        const struct change *change = &diff->most_changed[i];
        json_array_append_new(changes, json_pack("{ss so so}", "id", change->id, "baseline",
                                                 json_number(change->baseline), "value",
                                                 json_number(change->value)));
    }
    return changes;
}

static json_t *groups_of(const struct paired_diff *diff, const struct method *method)
{
    json_t *groups = json_array(), *place;
    const char *name;
    json_object_foreach (diff->group_places, name, place) {
        const struct pairs *pairs = &diff->groups[json_integer_value(place)];
        if (pairs->cases > 0)
            json_array_append_new(groups, row_of(name, pairs, method));
    }
    return groups;
}

void comparison_add_variant(json_t *comparison, const char *name, const struct paired_diff *diff,
                            const struct measure *measure)
{
    const char *baseline = json_text_at(json_object_get(comparison, "baseline"), "name");
    struct buffer sentence = {0};
    wording_add_sentence(&sentence, name, baseline, &diff->overall, measure);
    json_t *variant = row_of(name, &diff->overall, &measure->method);
    json_put(variant, "sentence", text_to_json(buffer_span(&sentence)));
    json_put(variant, "newly_failing", json_incref(diff->newly_failing));
    json_put(variant, "newly_passing", json_incref(diff->newly_passing));
    json_put(variant, "most_changed", changes_of(diff));
    json_put(variant, "groups", groups_of(diff, &measure->method));
    json_array_append_new(json_object_get(comparison, "variants"), variant);
    buffer_free(&sentence);
}
