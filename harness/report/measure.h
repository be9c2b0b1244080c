/* What a comparison measures, and which way is better. */
#ifndef FOGTRAP_REPORT_MEASURE_H
#define FOGTRAP_REPORT_MEASURE_H

#include <jansson.h>

#include "stats/estimate.h"

enum metric {
    METRIC_COST,
    METRIC_SCORE,
    METRIC_CPU,
};

/* NULL-ended, by enum metric. */
extern const char *const metric_names[];

struct measure {
    enum metric metric;
    const char *noun; /* "moves", "CPU time" */
    bool countable;   /* "fewer moves", but "lower cost" */
    struct method method;
};

/* `scenario` is a report's. The method is for one comparison, looked at once. */
struct measure measure_of(enum metric metric, const json_t *scenario);

/* `item` is a report's case. */
struct sample measure_case(const struct measure *measure, const json_t *item);

#endif
