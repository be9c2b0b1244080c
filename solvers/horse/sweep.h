/* A row-by-row sweep of the possible cells, turning at the end of each row.
 *
 * It is slow but sure. Within a row the hedgehog never turns back in y, and at most once in x, so a
 * row takes him at most rows + 2 * cols moves and cols calls, whatever the horse does. */
#ifndef SOLVERS_HORSE_SWEEP_H
#define SOLVERS_HORSE_SWEEP_H

#include "hunt.h"

struct sweep {
    size_t place; /* every cell before it is ruled out; starts at 0 */
};

struct point sweep_step(struct sweep *sweep, const struct hunt *hunt);

#endif
