/* The long-range half of the plan against a wanderer: which stretch of the rim is worth a trip. */
#ifndef SOLVERS_HORSE_PLANNER_RAID_H
#define SOLVERS_HORSE_PLANNER_RAID_H

#include "constants.h"
#include "odds.h"

struct raid {
    struct point entry; /* the possible cell where the run along the rim starts */
    double gain;        /* weight a move, over what staying inside would collect; 0 if none pays */
};

struct raid raid_plan(const struct weights *weights, const struct hunt *hunt,
                      const struct constants *constants);

#endif
