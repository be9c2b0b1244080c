/* The numbers that the planner's choices depend on. */
#ifndef SOLVERS_HORSE_PLANNER_CONSTANTS_H
#define SOLVERS_HORSE_PLANNER_CONSTANTS_H

struct constants {
#define CONSTANT(name, ...) double name;
#include "constants.def"
#undef CONSTANT
};

#endif
