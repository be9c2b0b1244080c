/* One solver on the selected cases that a store does not have yet. */
#ifndef FOGTRAP_RUN_RUN_H
#define FOGTRAP_RUN_RUN_H

#include "pool/job.h"
#include "report/result_store.h"
#include "scenario/selection.h"

struct run {
    struct plan plan;
    int jobs;
    const struct selection *selection;
    const double *reference_costs; /* by place, in place of the reference; or NULL */
    const char *transcripts;       /* a directory, or NULL */
    bool fail_fast;                /* keeps the cases up to the first failure, whatever `jobs` is */
    struct result_store *store;
    void (*on_tick)(void *context);
    void *context;
};

bool run_play(const struct run *run, struct error *error);

#endif
