/* One variant against the baseline, gathered case by case. Of most cases it keeps nothing. */
#ifndef FOGTRAP_COMPARE_PAIRED_DIFF_H
#define FOGTRAP_COMPARE_PAIRED_DIFF_H

#include "compare/measure.h"

enum {
    CHANGES_SHOWN = 5
};

struct named_pairs {
    const char *name;
    struct pairs pairs;
};

/* Set `arena`, which holds all that it points to, and zero the rest. */
struct paired_diff {
    struct arena *arena;
    struct pairs overall;
    LIST(struct named_pairs) groups; /* in the order in which they came */
    json_t *group_places;
    struct texts newly_failing, newly_passing;
    struct changed_case most_changed[CHANGES_SHOWN]; /* an unused one has no id */
    struct changed_case greatest_rise, greatest_fall;
};

/* Gives the group the next place, unless it has one. */
struct pairs *paired_diff_group(struct paired_diff *diff, const char *name);

void paired_diff_add(struct paired_diff *diff, const struct case_result *result,
                     struct sample baseline, struct sample variant);

/* A comparison with no variants yet. `baseline` is a name, or NULL. */
void comparison_start(struct comparison *comparison, const char *command,
                      const struct report_scenario *scenario, const struct measure *measure,
                      const char *baseline);

/* The diff is in the comparison's arena. */
void comparison_add_variant(struct comparison *comparison, const char *name,
                            const struct paired_diff *diff, const struct measure *measure);

#endif
