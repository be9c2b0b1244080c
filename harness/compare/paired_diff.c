#include "compare/paired_diff.h"

#include <math.h>

#include "base/json.h"
#include "compare/wording.h"

struct pairs *paired_diff_group(struct paired_diff *diff, const char *name)
{
    if (!diff->group_places)
        diff->group_places = arena_keep(diff->arena, json_object());
    if (!json_object_get(diff->group_places, name)) {
        json_put(diff->group_places, name, json_integer((json_int_t)diff->groups.count));
        LIST_ADD(diff->arena, diff->groups,
                 (struct named_pairs){.name = arena_clean(diff->arena, span_of(name))});
    }
    return &diff->groups.items[json_integer_at(diff->group_places, name)].pairs;
}

static double rise_of(const struct changed_case *change)
{
    return change->value - change->baseline;
}

static void note_change(struct paired_diff *diff, struct changed_case change)
{
    struct changed_case *last = &diff->most_changed[CHANGES_SHOWN - 1];
    double rise = rise_of(&change);
    bool is_large = fabs(rise) > fabs(rise_of(last));
    if (!is_large && !(rise > rise_of(&diff->greatest_rise)) &&
        !(rise < rise_of(&diff->greatest_fall)))
        return;
    change.id = arena_printf(diff->arena, "%s", change.id);
    if (rise > rise_of(&diff->greatest_rise))
        diff->greatest_rise = change;
    if (rise < rise_of(&diff->greatest_fall))
        diff->greatest_fall = change;
    for (; last > diff->most_changed && fabs(rise) > fabs(rise_of(last - 1)); last--)
        last[0] = last[-1];
    if (is_large)
        *last = change;
}

void paired_diff_add(struct paired_diff *diff, const struct case_result *result,
                     struct sample baseline, struct sample variant)
{
    pairs_add(&diff->overall, baseline, variant);
    pairs_add(paired_diff_group(diff, result->group), baseline, variant);
    struct texts *ids = variant.passed ? &diff->newly_passing : &diff->newly_failing;
    if (baseline.passed != variant.passed)
        LIST_ADD(diff->arena, *ids, arena_printf(diff->arena, "%s", result->id));
    note_change(diff, (struct changed_case){result->id, baseline.value, variant.value});
}

void comparison_start(struct comparison *comparison, const char *command,
                      const struct report_scenario *scenario, const struct measure *measure,
                      const char *baseline)
{
    struct arena *arena = &comparison->arena;
    *comparison = (struct comparison){.command = command,
                                      .metric = measure->metric,
                                      .objective = measure->method.maximize ? OBJECTIVE_MAXIMIZE
                                                                            : OBJECTIVE_MINIMIZE};
    comparison->scenario.name = arena_printf(arena, "%s", scenario->name);
    comparison->scenario.game = arena_printf(arena, "%s", scenario->game);
    if (baseline)
        comparison->baseline =
            (struct compared_baseline){true, arena_clean(arena, span_of(baseline))};
}

static struct comparison_row row_of(const char *name, const struct pairs *pairs,
                                    const struct method *method, struct arena *arena)
{
    struct estimate estimate = estimate_of(pairs, method);
    bool known = estimate.has_change;
    struct comparison_row row = {
        .name = name,
        .cases = (int64_t)pairs->cases,
        .failed = (int64_t)(pairs->both_failed + pairs->newly_failing),
        .baseline_failed = (int64_t)(pairs->both_failed + pairs->newly_passing),
        .compared = (int64_t)pairs->compared,
        .mean = known ? estimate.variant_mean : NAN,
        .baseline_mean = known ? estimate.baseline_mean : NAN,
        .ratio = known && estimate.is_ratio ? estimate.change : NAN,
        .difference = known && !estimate.is_ratio ? estimate.change : NAN,
        .outcome = estimate.rating,
    };
    if (estimate.has_interval) {
        LIST_ADD(arena, row.interval, estimate.low);
        LIST_ADD(arena, row.interval, estimate.high);
    }
    return row;
}

void comparison_add_variant(struct comparison *comparison, const char *name,
                            const struct paired_diff *diff, const struct measure *measure)
{
    struct arena *arena = &comparison->arena;
    struct variant variant = {
        .all = row_of(arena_clean(arena, span_of(name)), &diff->overall, &measure->method, arena),
        .newly_failing = diff->newly_failing,
        .newly_passing = diff->newly_passing,
    };
    struct buffer sentence = {0};
    wording_add_sentence(&sentence, variant.all.name, comparison->baseline.name, &diff->overall,
                         measure);
    variant.sentence = arena_take(arena, &sentence);
    for (size_t i = 0; i < CHANGES_SHOWN && diff->most_changed[i].id; i++)
        LIST_ADD(arena, variant.most_changed, diff->most_changed[i]);
    for (size_t i = 0; i < diff->groups.count; i++) {
        const struct named_pairs *group = &diff->groups.items[i];
        if (group->pairs.cases > 0)
            LIST_ADD(arena, variant.groups,
                     row_of(group->name, &group->pairs, &measure->method, arena));
    }
    LIST_ADD(arena, comparison->variants, variant);
}
