/* The cat's rules in the plainest form, sharing nothing with game/cat. */
#ifndef FOGTRAP_TESTS_UNIT_CAT_MODEL_H
#define FOGTRAP_TESTS_UNIT_CAT_MODEL_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDGE = 19,
    SPAN = 2 * EDGE + 1,
    NO_WAY = 10000,
};

static const int row_step[6] = {0, -1, -1, 0, 1, 1}, col_step[6] = {1, 1, 0, -1, -1, 0};

struct model {
    int r, c, blocks;
    struct cell {
        bool blocked;
        int distance; /* to a free border cell */
        long double paths;
    } cells[SPAN][SPAN];
};

static inline bool on_board(int r, int c)
{
    return abs(r) <= EDGE && abs(c) <= EDGE && abs(r + c) <= EDGE;
}

static inline bool on_border(int r, int c)
{
    return on_board(r, c) && (abs(r) == EDGE || abs(c) == EDGE || abs(r + c) == EDGE);
}

static inline struct cell *cell_at(struct model *model, int r, int c)
{
    return &model->cells[r + EDGE][c + EDGE];
}

static inline bool is_free(struct model *model, int r, int c)
{
    return on_board(r, c) && !cell_at(model, r, c)->blocked;
}

static inline struct cell *beside_cat(struct model *model, int direction)
{
    return cell_at(model, model->r + row_step[direction], model->c + col_step[direction]);
}

static inline void measure_distances(struct model *model)
{
    struct {
        int r, c;
    } queue[SPAN * SPAN];
    int size = 0;
    for (int r = -EDGE; r <= EDGE; r++) {
        for (int c = -EDGE; c <= EDGE; c++) {
            bool is_exit = on_border(r, c) && is_free(model, r, c);
            cell_at(model, r, c)->distance = is_exit ? 0 : NO_WAY;
            cell_at(model, r, c)->paths = is_exit;
            if (is_exit)
                queue[size].r = r, queue[size++].c = c;
        }
    }
    for (int head = 0; head < size; head++) {
        const struct cell *from = cell_at(model, queue[head].r, queue[head].c);
        for (int direction = 0; direction < 6; direction++) {
            int r = queue[head].r + row_step[direction], c = queue[head].c + col_step[direction];
            if (!is_free(model, r, c))
                continue;
            struct cell *to = cell_at(model, r, c);
            if (to->distance == NO_WAY) {
                to->distance = from->distance + 1;
                queue[size].r = r, queue[size++].c = c;
            }
            if (to->distance == from->distance + 1)
                to->paths += from->paths;
        }
    }
}

/* Lists the directions of the shortest-path steps in the table's order; none when enclosed. */
static inline int tied_steps(struct model *model, int tied[6])
{
    measure_distances(model);
    int count = 0;
    for (int direction = 0; direction < 6; direction++) {
        if (beside_cat(model, direction)->distance ==
            cell_at(model, model->r, model->c)->distance - 1)
            tied[count++] = direction;
    }
    return count;
}

#endif
