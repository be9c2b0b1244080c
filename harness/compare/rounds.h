/* Several solvers on the same cases. Workers play ahead, but rounds come back in one order, and
 * whole: were the quick cases counted first, the count would favour whoever is quick on them. */
#ifndef FOGTRAP_COMPARE_ROUNDS_H
#define FOGTRAP_COMPARE_ROUNDS_H

#include "pool/pool.h"
#include "scenario/selection.h"

/* One case, played by every solver that has not retired. */
struct round {
    struct scenario_case item; /* with the reference's cost, if it was asked for */
    struct outcome *outcomes;  /* by solver */
};

struct rounds;

/* Reorders the selection so that its first cases, however few, are spread over all of it. With
 * `with_reference`, any reference plays each case once. It borrows the plan and the selection. */
struct rounds *rounds_open(const struct plan *plan, struct selection *selection, int jobs,
                           bool with_reference, struct error *error);

/* As pool_next, at most once for each selected case. A JE stops it. */
enum pool_event rounds_next(struct rounds *rounds, const struct round **round, struct error *error);

/* From the next round on. */
void rounds_retire(struct rounds *rounds, size_t solver);

/* Takes NULL. */
void rounds_close(struct rounds *rounds);

#endif
