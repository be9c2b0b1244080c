#include "board.h"

#include <stdlib.h>
#include <string.h>

const int cell_steps[DIRECTIONS] = {1, 1 - GRID_SIDE, -GRID_SIDE, -1, GRID_SIDE - 1, GRID_SIDE};

int cell_at(int r, int c)
{
    return (r + RADIUS + 1) * GRID_SIDE + c + RADIUS + 1;
}

int cell_r(int cell)
{
    return cell / GRID_SIDE - RADIUS - 1;
}

int cell_c(int cell)
{
    return cell % GRID_SIDE - RADIUS - 1;
}

int cell_distance(int from, int to)
{
    int r = cell_r(to) - cell_r(from), c = cell_c(to) - cell_c(from);
    return (abs(r) + abs(c) + abs(r + c)) / 2;
}

void board_init(struct board *board)
{
    int count = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int distance = cell_distance(cell_at(0, 0), cell);
        board->closed[cell] = distance > RADIUS;
        if (distance == RADIUS)
            board->border[count++] = cell;
    }
}

int board_cat_steps(const struct board *board, int cat, int steps[DIRECTIONS])
{
    bool seen[GRID_CELLS];
    memcpy(seen, board->closed, sizeof seen);
    int queue[GRID_CELLS], head = 0, tail = 0;
    for (int i = 0; i < DIRECTIONS * RADIUS; i++) {
        if (!seen[board->border[i]]) {
            seen[board->border[i]] = true;
            queue[tail++] = board->border[i];
        }
    }

    /* Inwards from the border, a layer at a time, until a layer touches the cat. */
    int count = 0;
    while (head < tail && count == 0) {
        for (int layer_end = tail; head < layer_end; head++) {
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                int next = queue[head] + cell_steps[direction];
                if (next == cat) {
                    steps[count++] = queue[head];
                } else if (!seen[next]) {
                    seen[next] = true;
                    queue[tail++] = next;
                }
            }
        }
    }
    return count;
}
