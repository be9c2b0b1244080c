/* What workers are asked to do, and what they answer. */
#ifndef FOGTRAP_POOL_JOB_H
#define FOGTRAP_POOL_JOB_H

#include "match/outcome.h"
#include "scenario/scenario.h"

/* What all jobs of a pool share. */
struct plan {
    const struct scenario *scenario; /* only its game, judge, directory, limits and reference */
    const struct command *solvers;
    size_t solver_count;
    bool pin;
};

struct job {
    uint64_t ticket; /* the caller's own; it comes back in the result */
    size_t solver;   /* a place in plan.solvers */
    bool with_reference;
    const json_t *setup;
    const char *transcript; /* the file to write, or NULL */
};

struct result {
    uint64_t ticket;
    struct outcome outcome; /* JE if the reference failed */
    bool has_reference_cost;
    double reference_cost;
};

#endif
