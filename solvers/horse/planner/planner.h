/* Works out which kind of horse it hears, and plays the plan for that kind. */
#ifndef SOLVERS_HORSE_PLANNER_PLANNER_H
#define SOLVERS_HORSE_PLANNER_PLANNER_H

#include "constants.h"

/* Plays on standard input and output, and returns the exit status. */
int planner_play(const struct constants *constants);

#endif
