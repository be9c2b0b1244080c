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

static inline struct point step_towards(struct point from, struct point to)
{
    return (struct point){sign(to.x - from.x), sign(to.y - from.y)};
}

static inline bool box_has(struct box box, struct point cell)
{
    return cell.x >= box.low.x && cell.x <= box.high.x && cell.y >= box.low.y &&
           cell.y <= box.high.y;
}

#endif
