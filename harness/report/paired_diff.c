#include "report/paired_diff.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct paired_diff paired_diff_new(void)
{
    return (struct paired_diff){.group_places = json_object(),
                                .newly_failing = json_array(),
                                .newly_passing = json_array()};
}

void paired_diff_free(struct paired_diff *diff)
{
    free(diff->groups);
    json_decref(diff->group_places);
    json_decref(diff->newly_failing);
    json_decref(diff->newly_passing);
    for (size_t i = 0; i < PAIRED_CHANGES_MAX; i++)
        free(diff->most_changed[i].id);
    free(diff->greatest_rise.id);
    free(diff->greatest_fall.id);
}

struct pairs *paired_diff_group(struct paired_diff *diff, const char *name)
{
    const json_t *known = json_object_get(diff->group_places, name);
    if (known)
        return &diff->groups[json_integer_value(known)];
    size_t place = json_object_size(diff->group_places);
    json_object_set_new(diff->group_places, name, json_integer((json_int_t)place));
    diff->groups = must_realloc(diff->groups, place + 1, sizeof *diff->groups);
    diff->groups[place] = (struct pairs){0};
    return &diff->groups[place];
}

static double rise_of(const struct change *change)
{
    return change->value - change->baseline;
}

static void replace(struct change *change, const char *id, double baseline, double value)
{
    free(change->id);
    *change = (struct change){must_strdup(id), baseline, value};
}

static void note_change(struct paired_diff *diff, const char *id, double baseline, double value)
{
    double rise = value - baseline;
    if (rise > rise_of(&diff->greatest_rise))
        replace(&diff->greatest_rise, id, baseline, value);
    if (rise < rise_of(&diff->greatest_fall))
        replace(&diff->greatest_fall, id, baseline, value);

    struct change *last = &diff->most_changed[PAIRED_CHANGES_MAX - 1];
    if (fabs(rise) <= fabs(rise_of(last)))
        return;
    replace(last, id, baseline, value);
    for (; last > diff->most_changed && fabs(rise) > fabs(rise_of(last - 1)); last--) {
        struct change greater = last[0];
        last[0] = last[-1];
        last[-1] = greater;
    }
}

void paired_diff_add(struct paired_diff *diff, const char *id, const char *group,
                     struct sample baseline, struct sample variant)
{
    pairs_add(&diff->overall, baseline, variant);
    pairs_add(paired_diff_group(diff, group), baseline, variant);
    if (baseline.passed != variant.passed)
        json_array_append_new(variant.passed ? diff->newly_passing : diff->newly_failing,
                              json_string(id));
    if (baseline.has_value && variant.has_value)
        note_change(diff, id, baseline.value, variant.value);
}
