/* The hexagon, its blocks, and the cat's shortest ways out. */
#ifndef FOGTRAP_GAME_CAT_BOARD_H
#define FOGTRAP_GAME_CAT_BOARD_H

#include <stdbool.h>
#include <stdint.h>

enum {
    HEX_RADIUS = 19,
    HEX_CELLS = 1141,
    HEX_DIRECTIONS = 6,
    HEX_ROWS = 2 * HEX_RADIUS + 3, /* an empty row above and below spares the bounds checks */
};

struct hex {
    int r, c;
};

/* E, NE, NW, W, SW, SE; NULL-ended. */
extern const char *const hex_direction_names[];

bool hex_equals(struct hex a, struct hex b);
struct hex hex_step(struct hex cell, int direction);

/* Steps from the centre: HEX_RADIUS on the border, more off the board. */
int64_t hex_ring(struct hex cell);

/* A set of cells, one word a row. */
struct hex_set {
    uint64_t rows[HEX_ROWS];
};

/* These take a cell on the board or next to it. */
bool hex_set_has(const struct hex_set *set, struct hex cell);
void hex_set_remove(struct hex_set *set, struct hex cell);

/* Every cell of the board. */
const struct hex_set *hex_board(void);

/* The directions, one bit each, of the free neighbours that are nearest to a free border cell.
 * 0 when the cat, which stands inside the border, is enclosed. */
unsigned hex_best_steps(const struct hex_set *free_cells, struct hex cat);

/* The same, but quicker, given a ring beyond which lies neither the cat nor a block. */
unsigned hex_best_steps_within(int ring, const struct hex_set *free_cells, struct hex cat);

/* Of those steps, the one with the most shortest paths to the border; then the first. */
int hex_step_with_most_paths(const struct hex_set *free_cells, struct hex cat, unsigned steps);

/* Sets `ways` to the cells, after the cat's own, of all its shortest paths to the border. Returns
 * their length in steps: 0 when it is enclosed or on the border. */
int hex_ways_out(const struct hex_set *free_cells, struct hex cat, struct hex_set *ways);

/* Why that cell, which may be any, cannot be blocked; NULL if it can. */
const char *hex_objection_to_block(const struct hex_set *free_cells, struct hex cat,
                                   struct hex block);

/* The scripted direction if it is among the steps, else the next that is. */
int hex_scripted_step(unsigned steps, int direction);

#endif
