/* The plan against a wanderer: collect as much weight as possible, as early as possible. */
#ifndef SOLVERS_HORSE_PLANNER_FORAGE_H
#define SOLVERS_HORSE_PLANNER_FORAGE_H

#include "chase.h"
#include "raid.h"

/* Starts zeroed. */
struct forage {
    struct raid raid;
    int next_plan;      /* the move on which `raid` goes stale */
    struct chase chase; /* for when he is lost or stalled */
};

struct point forage_step(struct forage *forage, const struct odds *odds, const struct hunt *hunt,
                         const struct constants *constants);

#endif
