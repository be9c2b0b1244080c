/* The plan against a wanderer: collect as much weight as possible, as early as possible. */
#ifndef SOLVERS_HORSE_PLANNER_FORAGE_H
#define SOLVERS_HORSE_PLANNER_FORAGE_H

#include "raid.h"

/* Starts zeroed. */
struct forage {
    struct raid raid;
    int next_plan;       /* the move on which `raid` goes stale */
    struct point refuge; /* a possible cell to head for when he is lost or stalled */
    bool has_refuge;
};

struct point forage_step(struct forage *forage, const struct odds *odds, const struct hunt *hunt,
                         const struct constants *constants);

#endif
