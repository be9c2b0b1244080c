/* What a comparison measures, and which way is better. */
#ifndef FOGTRAP_COMPARE_MEASURE_H
#define FOGTRAP_COMPARE_MEASURE_H

#include "report/comparison.h"
#include "report/report.h"

struct measure {
    enum metric metric;
    const char *noun; /* "moves", "CPU time" */
    bool countable;   /* "fewer moves", but "lower cost" */
    struct method method;
};

/* The method is for one comparison, looked at once. */
struct measure measure_of(enum metric metric, const struct report_scenario *scenario);

struct sample measure_case(const struct measure *measure, const struct case_result *result);

#endif
