/* What the hedgehog knows of the horse.
 *
 * A heard step shifts every possible cell alike, so cells are named by where the horse would have
 * started. In this "start frame" the possible cells stand still and only dwindle, while each of the
 * horse's steps pushes the hedgehog the opposite way. Coordinates count from 0. */
#ifndef SOLVERS_HORSE_HUNT_H
#define SOLVERS_HORSE_HUNT_H

#include <stdbool.h>
#include <stddef.h>

#include "point.h"

struct hunt {
    int rows, cols;
    struct point hedgehog; /* in the start frame, where he may be outside the valley */
    struct point drift;    /* the sum of the steps heard: start frame + drift = valley */
    struct point heard;    /* the latest of them */
    int moves, calls;
    int latest_call; /* the moves before it */

    size_t remaining;     /* possible cells */
    struct box box;       /* their bounding box, while any remain */
    bool *dropped;        /* row by row */
    int *in_row, *in_col; /* how many of them each line has */
};

/* Returns false when out of memory. Either way the caller calls hunt_free. */
bool hunt_init(struct hunt *hunt, int rows, int cols, struct point hedgehog);
void hunt_free(struct hunt *hunt);

/* Records a move that did not find the horse: his step, a call if that lands on a possible cell,
 * and the horse's step. */
void hunt_advance(struct hunt *hunt, struct point step, struct point heard);

static inline bool hunt_is_possible(const struct hunt *hunt, struct point cell)
{
    return box_has(hunt->box, cell) && !hunt->dropped[(size_t)cell.y * hunt->cols + cell.x];
}

/* Whether a cell of the start frame is inside the valley now. */
static inline bool hunt_is_inside(const struct hunt *hunt, struct point cell)
{
    return box_has((struct box){.high = {hunt->cols - 1, hunt->rows - 1}}, plus(cell, hunt->drift));
}

#endif
