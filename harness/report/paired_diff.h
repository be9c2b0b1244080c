/* One variant against the baseline, gathered case by case. Of most cases it keeps nothing. */
#ifndef FOGTRAP_REPORT_PAIRED_DIFF_H
#define FOGTRAP_REPORT_PAIRED_DIFF_H

#include "report/measure.h"

enum {
    PAIRED_CHANGES_MAX = 5
};

struct change {
    char *id; /* NULL for none */
    double baseline, value;
};

struct paired_diff {
    struct pairs overall;
    struct pairs *groups;
    json_t *group_places; /* name to place in `groups`, in the order in which they came */
    json_t *newly_failing, *newly_passing;
    struct change most_changed[PAIRED_CHANGES_MAX];
    struct change greatest_rise, greatest_fall;
};

struct paired_diff paired_diff_new(void);
void paired_diff_free(struct paired_diff *diff);

/* Gives the group the next place, unless it has one. */
struct pairs *paired_diff_group(struct paired_diff *diff, const char *name);

void paired_diff_add(struct paired_diff *diff, const char *id, const char *group,
                     struct sample baseline, struct sample variant);

#endif
