/* The cat's board and the steps that the rules allow it. */
#ifndef SOLVERS_CAT_SEARCH_BOARD_H
#define SOLVERS_CAT_SEARCH_BOARD_H

#include <stdbool.h>

enum {
    RADIUS = 19,
    DIRECTIONS = 6,
    /* A cell is an index into a square grid, with a margin so that every cell has neighbours. */
    GRID_SIDE = 2 * RADIUS + 3,
    GRID_CELLS = GRID_SIDE * GRID_SIDE,
};

/* What each direction adds to a cell, in the order E, NE, NW, W, SW, SE. */
extern const int cell_steps[DIRECTIONS];

int cell_at(int r, int c);
int cell_r(int cell);
int cell_c(int cell);

/* In steps, on an empty board. */
int cell_distance(int from, int to);

struct board {
    bool closed[GRID_CELLS]; /* blocked, or off the board */
    int border[DIRECTIONS * RADIUS];
};

void board_init(struct board *board);

/* Lists the neighbours of `cat` that are nearest to a free border cell, and returns how many there
 * are: none when the cat is trapped. */
int board_cat_steps(const struct board *board, int cat, int steps[DIRECTIONS]);

#endif
