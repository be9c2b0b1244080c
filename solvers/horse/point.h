/* Cells, steps and rectangles of the valley. */
#ifndef SOLVERS_HORSE_POINT_H
#define SOLVERS_HORSE_POINT_H

#include <stdbool.h>
#include <stdlib.h>

struct point {
    int x, y;
};

/* Both corners belong to the box. */
struct box {
    struct point low, high;
};

static inline int min(int a, int b)
{
    return a < b ? a : b;
}

static inline int max(int a, int b)
{
    return a > b ? a : b;
}

static inline int sign(int value)
{
    return (value > 0) - (value < 0);
}

static inline struct point plus(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point minus(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline bool is_same(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

enum {
    KING_STEPS = 9 /* standing included */
};

static inline struct point king_step(int number)
{
    return (struct point){number % 3 - 1, number / 3 - 1};
}

static inline int king_moves(struct point from, struct point to)
{
    return max(abs(to.x - from.x), abs(to.y - from.y));
}

static inline int rook_steps(struct point from, struct point to)
{
    return abs(to.x - from.x) + abs(to.y - from.y);
}

static inline struct point step_towards(struct point from, struct point to)
{
    return (struct point){sign(to.x - from.x), sign(to.y - from.y)};
}

static inline bool box_has(struct box box, struct point cell)
{
    return cell.x >= box.low.x && cell.x <= box.high.x && cell.y >= box.low.y &&
           cell.y <= box.high.y;
}

/* A box's rim is its outermost cells. */
static inline int rim_length(struct box box)
{
    int width = box.high.x - box.low.x, height = box.high.y - box.low.y;
    return width && height ? 2 * (width + height) : width + height + 1;
}

/* Goes clockwise from the low corner, for 0 <= place < rim_length(box). */
static inline struct point rim_cell(struct box box, int place)
{
    int width = box.high.x - box.low.x, height = box.high.y - box.low.y;
    if (place <= width + height)
        return (struct point){box.low.x + min(place, width), box.low.y + max(place - width, 0)};
    place -= width + height;
    return (struct point){box.high.x - min(place, width), box.high.y - max(place - width, 0)};
}

#endif
