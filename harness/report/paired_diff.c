#include "report/paired_diff.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct contrast contrast_new(void)
{
    return (struct contrast){.group_places = json_object(),
                             .newly_failing = json_array(),
                             .newly_passing = json_array()};
}

void contrast_free(struct contrast *contrast)
{
    free(contrast->groups);
    json_decref(contrast->group_places);
    json_decref(contrast->newly_failing);
    json_decref(contrast->newly_passing);
    for (size_t i = 0; i < CONTRAST_CHANGES_MAX; i++)
        free(contrast->most_changed[i].id);
    free(contrast->greatest_rise.id);
    free(contrast->greatest_fall.id);
}

struct pairs *contrast_group(struct contrast *contrast, const char *name)
{
    const json_t *known = json_object_get(contrast->group_places, name);
    if (known)
        return &contrast->groups[json_integer_value(known)];
    size_t place = json_object_size(contrast->group_places);
    json_object_set_new(contrast->group_places, name, json_integer((json_int_t)place));
    contrast->groups = must_realloc(contrast->groups, place + 1, sizeof *contrast->groups);
    contrast->groups[place] = (struct pairs){0};
    return &contrast->groups[place];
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

static void note_change(struct contrast *contrast, const char *id, double baseline, double value)
{
    double rise = value - baseline;
    if (rise > rise_of(&contrast->greatest_rise))
        replace(&contrast->greatest_rise, id, baseline, value);
    if (rise < rise_of(&contrast->greatest_fall))
        replace(&contrast->greatest_fall, id, baseline, value);

    struct change *last = &contrast->most_changed[CONTRAST_CHANGES_MAX - 1];
    if (fabs(rise) <= fabs(rise_of(last)))
        return;
    replace(last, id, baseline, value);
    for (; last > contrast->most_changed && fabs(rise) > fabs(rise_of(last - 1)); last--) {
        struct change greater = last[0];
        last[0] = last[-1];
        last[-1] = greater;
    }
}

void contrast_add(struct contrast *contrast, const char *id, const char *group,
                  struct sample baseline, struct sample variant)
{
    pairs_add(&contrast->overall, baseline, variant);
    pairs_add(contrast_group(contrast, group), baseline, variant);
    if (baseline.passed != variant.passed)
        json_array_append_new(variant.passed ? contrast->newly_passing : contrast->newly_failing,
                              json_string(id));
    if (baseline.has_value && variant.has_value)
        note_change(contrast, id, baseline.value, variant.value);
}
