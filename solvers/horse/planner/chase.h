/* The plan when weights give no reason for a trip: head for the nearest cell that has any. */
#ifndef SOLVERS_HORSE_PLANNER_CHASE_H
#define SOLVERS_HORSE_PLANNER_CHASE_H

#include "odds.h"

/* Starts zeroed. He keeps his target until he calls, or a horse that paces could keep him wavering
 * between two. */
struct chase {
    struct point target;
    int next_move; /* the only move for which `target` holds */
};

/* Some possible cell must have weight. */
struct point chase_step(struct chase *chase, const struct weights *weights,
                        const struct hunt *hunt);

#endif
