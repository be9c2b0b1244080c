/* What `tune` found; docs/tuning.md has the format. A number that does not apply is NAN. */
#ifndef FOGTRAP_REPORT_TUNING_H
#define FOGTRAP_REPORT_TUNING_H

#include "report/comparison.h"

enum scale {
    SCALE_WHOLE,
    SCALE_REAL,
    SCALE_LOG,
    SCALE_LIST,
};

struct tuned_parameter {
    const char *name, *range;
    enum scale scale;
    struct texts values; /* of a list */
    double worst_mean;   /* at its worst value, the others at their best; NAN if not surely worse */
    bool causes_failures;
};

struct tuned_setting {
    json_t *parameters;
    const char *command;
};

struct tuned_trial {
    json_t *parameters;
    int64_t cases, failed;
    double mean, adjusted_mean; /* on its own cases, and as if on typical ones */
    int64_t first_played;
};

struct tuning_milestone {
    int64_t cases_played;
    int64_t trial; /* the best so far */
    double expected_mean;
};

struct confirmation {
    bool present;
    struct comparison_row row;
    const char *sentence;
    int64_t held_back;
};

struct tuning {
    struct compared_scenario scenario;
    enum metric metric;
    enum objective objective;
    int64_t budget, cases_played;
    LIST(struct tuned_parameter) parameters;
    struct tuned_setting start, best;
    struct confirmation confirmation; /* absent if it was interrupted */
    struct texts notes;
    LIST(struct tuning_milestone) milestones;
    LIST(struct tuned_trial) trials;
};

extern const struct member tuning_members[];

#endif
