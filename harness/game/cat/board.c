#include "game/cat/board.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

const char *const hex_direction_names[] = {"E", "NE", "NW", "W", "SW", "SE", NULL};

static const struct hex offsets[HEX_DIRECTIONS] = {{0, 1},  {-1, 1}, {-1, 0},
                                                   {0, -1}, {1, -1}, {1, 0}};

enum {
    CENTRE = HEX_RADIUS + 1 /* the row, and the bit, of (0, 0) */
};

bool hex_equals(struct hex a, struct hex b)
{
    return a.r == b.r && a.c == b.c;
}

struct hex hex_step(struct hex cell, int direction)
{
    return (struct hex){cell.r + offsets[direction].r, cell.c + offsets[direction].c};
}

int64_t hex_ring(struct hex cell)
{
    int64_t r = cell.r, c = cell.c;
    return (llabs(r) + llabs(c) + llabs(r + c)) / 2;
}

static uint64_t bit_of(struct hex cell)
{
    return UINT64_C(1) << (cell.c + CENTRE);
}

bool hex_set_has(const struct hex_set *set, struct hex cell)
{
    return set->rows[cell.r + CENTRE] & bit_of(cell);
}

void hex_set_remove(struct hex_set *set, struct hex cell)
{
    set->rows[cell.r + CENTRE] &= ~bit_of(cell);
}

static struct hex_set from_ring[HEX_RADIUS + 1]; /* the cells of each ring and all beyond it */

const struct hex_set *hex_board(void)
{
    if (from_ring[0].rows[CENTRE])
        return &from_ring[0];
    for (int r = -HEX_RADIUS; r <= HEX_RADIUS; r++) {
        for (int c = -HEX_RADIUS; c <= HEX_RADIUS; c++) {
            struct hex cell = {r, c};
            for (int64_t ring = hex_ring(cell); ring >= 0 && ring <= HEX_RADIUS; ring--)
                from_ring[ring].rows[r + CENTRE] |= bit_of(cell);
        }
    }
    return &from_ring[0];
}

static void start_at_border(const struct hex_set *free_cells, struct hex_set *reached)
{
    hex_board();
    for (int row = 0; row < HEX_ROWS; row++)
        reached->rows[row] = from_ring[HEX_RADIUS].rows[row] & free_cells->rows[row];
}

/* One round of breadth-first search, in the rows within `radius` of the centre. Returns whether it
 * reached a new cell. */
static bool spread_within(int radius, const struct hex_set *free_cells,
                          const struct hex_set *restrict from, struct hex_set *restrict to)
{
    uint64_t gained = 0;
    for (int row = CENTRE - radius; row <= CENTRE + radius; row++) {
        uint64_t above = from->rows[row - 1], here = from->rows[row], below = from->rows[row + 1];
        uint64_t near = above | here | below | (above | here) >> 1 | (here | below) << 1;
        to->rows[row] = near & free_cells->rows[row];
        gained |= to->rows[row] ^ here;
    }
    return gained != 0;
}

static bool spread(const struct hex_set *free_cells, const struct hex_set *restrict from,
                   struct hex_set *restrict to)
{
    to->rows[0] = to->rows[HEX_ROWS - 1] = 0;
    return spread_within(HEX_RADIUS, free_cells, from, to);
}

static unsigned steps_into(const struct hex_set *set, struct hex cell)
{
    unsigned steps = 0;
    for (int direction = 0; direction < HEX_DIRECTIONS; direction++)
        steps |= (unsigned)hex_set_has(set, hex_step(cell, direction)) << direction;
    return steps;
}

/* Beyond that ring all is free, so the next ring is as good as the border. */
unsigned hex_best_steps_within(int ring, const struct hex_set *free_cells, struct hex cat)
{
    struct hex_set reached[2];
    int first = CENTRE - ring - 1;
    size_t size = (2 * ring + 3) * sizeof *free_cells->rows;
    hex_board();
    if (ring < HEX_RADIUS)
        memcpy(reached[0].rows + first, from_ring[ring + 1].rows + first, size);
    else
        start_at_border(free_cells, &reached[0]);
    memcpy(reached[1].rows + first, reached[0].rows + first, size);
    for (int now = 0;; now ^= 1) {
        unsigned steps = steps_into(&reached[now], cat);
        if (steps || !spread_within(ring, free_cells, &reached[now], &reached[now ^ 1]))
            return steps;
    }
}

unsigned hex_best_steps(const struct hex_set *free_cells, struct hex cat)
{
    return hex_best_steps_within(HEX_RADIUS, free_cells, cat);
}

struct path_count {
    struct hex_set within[HEX_CELLS]; /* within[d]: the cells at most d steps from the border */
    double paths[HEX_ROWS][HEX_ROWS]; /* 0 until counted; a maze can pass 2^64 */
};

static double count_paths(struct path_count *count, struct hex cell, int distance)
{
    if (distance == 0)
        return 1;
    double *paths = &count->paths[cell.r + CENTRE][cell.c + CENTRE];
    if (*paths == 0) {
        for (int direction = 0; direction < HEX_DIRECTIONS; direction++) {
            struct hex next = hex_step(cell, direction);
            if (hex_set_has(&count->within[distance - 1], next))
                *paths += count_paths(count, next, distance - 1);
        }
    }
    return *paths;
}

int hex_step_with_most_paths(const struct hex_set *free_cells, struct hex cat, unsigned steps)
{
    int best = __builtin_ctz(steps);
    if (steps == 1U << best)
        return best;

    struct path_count count;
    memset(count.paths, 0, sizeof count.paths);
    int distance = 0;
    start_at_border(free_cells, &count.within[0]);
    for (; !steps_into(&count.within[distance], cat); distance++)
        spread(free_cells, &count.within[distance], &count.within[distance + 1]);

    double most = 0;
    for (int direction = 0; direction < HEX_DIRECTIONS; direction++) {
        if (!(steps >> direction & 1))
            continue;
        double paths = count_paths(&count, hex_step(cat, direction), distance);
        if (paths > most) {
            most = paths;
            best = direction;
        }
    }
    return best;
}

int hex_ways_out(const struct hex_set *free_cells, struct hex cat, struct hex_set *ways)
{
    *ways = (struct hex_set){0};
    if (hex_ring(cat) == HEX_RADIUS)
        return 0;
    struct hex_set within[HEX_CELLS];
    int distance = 0;
    start_at_border(free_cells, &within[0]);
    for (; !steps_into(&within[distance], cat); distance++) {
        if (!spread(free_cells, &within[distance], &within[distance + 1]))
            return 0;
    }
    struct hex_set front = {0}, next;
    front.rows[cat.r + CENTRE] = bit_of(cat);
    for (int left = distance; left >= 0; left--) {
        spread(&within[left], &front, &next);
        front = next;
        for (int row = 0; row < HEX_ROWS; row++)
            ways->rows[row] |= front.rows[row];
    }
    return distance + 1;
}

const char *hex_objection_to_block(const struct hex_set *free_cells, struct hex cat,
                                   struct hex block)
{
    if (hex_ring(block) > HEX_RADIUS)
        return "is off the board: |r|, |c| and |r + c| are at most 19";
    if (!hex_set_has(free_cells, block))
        return "names a cell that is already blocked";
    return hex_equals(block, cat) ? "names the cell that the cat is on" : NULL;
}

int hex_scripted_step(unsigned steps, int direction)
{
    while (!(steps >> direction & 1))
        direction = (direction + 1) % HEX_DIRECTIONS;
    return direction;
}
