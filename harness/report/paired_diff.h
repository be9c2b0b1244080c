/* One variant against the baseline, gathered case by case. Of most cases it keeps nothing. */
#ifndef FOGTRAP_REPORT_PAIRED_DIFF_H
#define FOGTRAP_REPORT_PAIRED_DIFF_H

#include "report/measure.h"

enum {
    CONTRAST_CHANGES_MAX = 5
};

struct change {
    char *id; /* NULL for none */
    double baseline, value;
};

struct contrast {
    struct pairs overall;
    struct pairs *groups;
    json_t *group_places; /* name to place in `groups`, in the order in which they came */
    json_t *newly_failing, *newly_passing;
    struct change most_changed[CONTRAST_CHANGES_MAX];
    struct change greatest_rise, greatest_fall;
};

struct contrast contrast_new(void);
void contrast_free(struct contrast *contrast);

/* Gives the group the next place, unless it has one. */
struct pairs *contrast_group(struct contrast *contrast, const char *name);

void contrast_add(struct contrast *contrast, const char *id, const char *group,
                  struct sample baseline, struct sample variant);

#endif
