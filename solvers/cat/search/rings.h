/* A search of every way to trap the cat with the 8 blocks that ring two adjacent cells.
 *
 * The ring is not chosen ahead: each block may be any cell that lies on one ring with the ring
 * blocks before it. The cat must lose whichever tied step it takes. */
#ifndef SOLVERS_CAT_SEARCH_RINGS_H
#define SOLVERS_CAT_SEARCH_RINGS_H

#include "board.h"

enum {
    RING_BLOCKS = 8,
    NO_WIN = -1,
};

struct position {
    struct board board;
    int cat;               /* which has just stepped */
    int ring[RING_BLOCKS]; /* the ring blocks so far; the board may hold others too */
    int placed;
};

/* Places the next ring block, or takes the latest back. */
void position_block(struct position *position, int cell);
void position_unblock(struct position *position);

/* Returns a next block that wins by force, or NO_WIN. Leaves the position as it was. */
int winning_block(struct position *position);

#endif
