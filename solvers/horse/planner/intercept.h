/* The plan against a runner: go where it will be, not where it is. */
#ifndef SOLVERS_HORSE_PLANNER_INTERCEPT_H
#define SOLVERS_HORSE_PLANNER_INTERCEPT_H

#include "constants.h"
#include "odds.h"

/* Whether the steps heard make a runner likely enough to plan for. */
bool intercept_applies(const struct odds *odds, const struct hunt *hunt,
                       const struct constants *constants);

struct point intercept_step(const struct odds *odds, const struct hunt *hunt,
                            const struct constants *constants);

#endif
