#include "tour.h"

/* The tour snakes down the rows, leaving column 0 free for the way back up. With an odd number of
 * rows the snake would end on the wrong side, so the last two are crossed together in a zigzag. */
static struct point successor(struct point cell, int rows, int cols)
{
    int x = cell.x, y = cell.y;
    if (rows == 1 || cols == 1)
        return (struct point){(x + 1) % cols, (y + 1) % rows};
    if (x == 0)
        return y > 0 ? (struct point){0, y - 1} : (struct point){1, 0};
    if (x == 1 && y == rows - 1)
        return (struct point){0, y};
    if (rows % 2 == 1 && y >= rows - 2)
        return y == rows - 2 ? (struct point){x, y + 1} : (struct point){x - 1, y - 1};
    if (y % 2 == 0)
        return x < cols - 1 ? (struct point){x + 1, y} : (struct point){x, y + 1};
    return x > 1 ? (struct point){x - 1, y} : (struct point){x, y + 1};
}

struct point tour_step(struct tour *tour, const struct hunt *hunt)
{
    if (hunt->moves == 0)
        tour->next = hunt->hedgehog;
    while (!hunt_is_possible(hunt, tour->next))
        tour->next = successor(tour->next, hunt->rows, hunt->cols);
    return step_towards(hunt->hedgehog, tour->next);
}
