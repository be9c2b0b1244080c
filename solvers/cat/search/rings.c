#include "rings.h"

/* A ring is named by the two cells inside it. */
struct ring {
    int first, second;
};

/* Three of the six directions name each pair of adjacent cells once. */
enum {
    MAX_RINGS = GRID_CELLS * DIRECTIONS / 2
};

struct rings {
    struct ring all[MAX_RINGS];
    int count;
};

void position_block(struct position *position, int cell)
{
    position->board.closed[cell] = true;
    position->ring[position->placed++] = cell;
}

void position_unblock(struct position *position)
{
    position->board.closed[position->ring[--position->placed]] = false;
}

static int distance_to_inside(struct ring ring, int cell)
{
    int first = cell_distance(cell, ring.first), second = cell_distance(cell, ring.second);
    return first < second ? first : second;
}

/* The only pruning: the ring holds every ring block, and the cat can be in it when it closes. */
static bool is_feasible(struct ring ring, const struct position *position)
{
    for (int i = 0; i < position->placed; i++)
        if (distance_to_inside(ring, position->ring[i]) != 1)
            return false;
    return distance_to_inside(ring, position->cat) < RING_BLOCKS - position->placed;
}

static int search_blocks(struct position *position, const struct rings *candidates);

static bool every_step_loses(struct position *position, const struct rings *candidates)
{
    int cat = position->cat, steps[DIRECTIONS];
    int count = board_cat_steps(&position->board, cat, steps);
    bool loses = true;
    for (int i = 0; i < count && loses; i++) {
        position->cat = steps[i];
        loses = position->placed < RING_BLOCKS && search_blocks(position, candidates) != NO_WIN;
    }
    position->cat = cat;
    return loses;
}

static int search_blocks(struct position *position, const struct rings *candidates)
{
    struct rings feasible;
    feasible.count = 0;
    for (int i = 0; i < candidates->count; i++)
        if (is_feasible(candidates->all[i], position))
            feasible.all[feasible.count++] = candidates->all[i];

    bool tried[GRID_CELLS] = {false};
    for (int i = 0; i < feasible.count; i++) {
        struct ring ring = feasible.all[i];
        for (int side = 0; side < 2 * DIRECTIONS; side++) {
            int inside = side < DIRECTIONS ? ring.first : ring.second;
            int cell = inside + cell_steps[side % DIRECTIONS];
            if (cell == ring.first || cell == ring.second || cell == position->cat ||
                position->board.closed[cell] || tried[cell])
                continue;
            tried[cell] = true;
            position_block(position, cell);
            bool wins = every_step_loses(position, &feasible);
            position_unblock(position);
            if (wins)
                return cell;
        }
    }
    return NO_WIN;
}

int winning_block(struct position *position)
{
    struct rings every = {.count = 0};
    for (int first = 0; first < GRID_CELLS; first++) {
        if (position->board.closed[first])
            continue;
        for (int direction = 0; direction < DIRECTIONS / 2; direction++) {
            int second = first + cell_steps[direction];
            if (!position->board.closed[second])
                every.all[every.count++] = (struct ring){first, second};
        }
    }
    return search_blocks(position, &every);
}
