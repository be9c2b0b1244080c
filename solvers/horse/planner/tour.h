/* A closed tour of the valley in king's moves. From any start it calls on a new cell every move
 * while the horse stands, which no plan can beat. */
#ifndef SOLVERS_HORSE_PLANNER_TOUR_H
#define SOLVERS_HORSE_PLANNER_TOUR_H

#include "../hunt.h"

struct tour {
    struct point next;
};

/* Must be called on every move from the first. */
struct point tour_step(struct tour *tour, const struct hunt *hunt);

#endif
