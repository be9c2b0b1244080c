/* The plan against a runner: go where it will be, not where it is. */
#ifndef SOLVERS_HORSE_BEST_INTERCEPT_H
#define SOLVERS_HORSE_BEST_INTERCEPT_H

#include "odds.h"

/* Whether the steps heard make a runner likely enough to plan for. */
bool intercept_applies(const struct odds *odds, const struct hunt *hunt);

struct point intercept_step(const struct odds *odds, const struct hunt *hunt);

#endif
