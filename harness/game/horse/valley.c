#include "game/horse/valley.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

const char *const stride_names[] = {"stay", "E", "W", "S", "N", NULL};
const struct point stride_steps[STRIDE_COUNT] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};

enum stride stride_of(struct point step)
{
    if (step.x)
        return step.x > 0 ? STRIDE_EAST : STRIDE_WEST;
    if (step.y)
        return step.y > 0 ? STRIDE_SOUTH : STRIDE_NORTH;
    return STRIDE_STAY;
}

struct point point_plus(struct point cell, struct point step)
{
    return (struct point){cell.x + step.x, cell.y + step.y};
}

bool valley_has(struct valley valley, struct point cell)
{
    return cell.x >= 1 && cell.x <= valley.cols && cell.y >= 1 && cell.y <= valley.rows;
}

void fog_init(struct fog *fog, struct valley valley)
{
    *fog = (struct fog){
        .valley = valley,
        .low = {1, 1},
        .high = {valley.cols, valley.rows},
        .count = (int64_t)valley.rows * valley.cols,
        .ruled_out = must_calloc((size_t)valley.rows * valley.cols, sizeof(bool)),
        .left_in_row = must_calloc(valley.rows + 1, sizeof(int)),
        .left_in_col = must_calloc(valley.cols + 1, sizeof(int)),
    };
    for (int y = 1; y <= valley.rows; y++)
        fog->left_in_row[y] = valley.cols;
    for (int x = 1; x <= valley.cols; x++)
        fog->left_in_col[x] = valley.rows;
}

void fog_free(struct fog *fog)
{
    free(fog->ruled_out);
    free(fog->left_in_row);
    free(fog->left_in_col);
}

struct point fog_start_of(const struct fog *fog, struct point cell)
{
    return (struct point){cell.x - fog->shift.x, cell.y - fog->shift.y};
}

static bool *ruled_out(const struct fog *fog, int x, int y)
{
    return &fog->ruled_out[(y - 1) * fog->valley.cols + (x - 1)];
}

bool fog_has(const struct fog *fog, struct point cell)
{
    struct point start = fog_start_of(fog, cell);
    return valley_has(fog->valley, start) && !*ruled_out(fog, start.x, start.y);
}

static void tighten(const int *left, int *low, int *high)
{
    while (*low < *high && left[*low] == 0)
        ++*low;
    while (*low < *high && left[*high] == 0)
        --*high;
}

void fog_drop(struct fog *fog, struct point cell)
{
    if (!fog_has(fog, cell))
        return;
    struct point start = fog_start_of(fog, cell);
    *ruled_out(fog, start.x, start.y) = true;
    fog->count--;
    fog->left_in_row[start.y]--;
    fog->left_in_col[start.x]--;
    tighten(fog->left_in_row, &fog->low.y, &fog->high.y);
    tighten(fog->left_in_col, &fog->low.x, &fog->high.x);
}

bool fog_can_shift(const struct fog *fog, struct point step)
{
    struct point shift = point_plus(fog->shift, step);
    return valley_has(fog->valley, point_plus(fog->low, shift)) &&
           valley_has(fog->valley, point_plus(fog->high, shift));
}

void fog_shift(struct fog *fog, struct point step)
{
    fog->shift = point_plus(fog->shift, step);
}

void fog_follow(struct fog *fog, struct point step)
{
    if (fog->count > 0 && !fog_can_shift(fog, step)) {
        struct point wall = {step.x > 0 ? fog->valley.cols : 1, step.y > 0 ? fog->valley.rows : 1};
        for (int i = 1; i <= (step.x ? fog->valley.rows : fog->valley.cols); i++)
            fog_drop(fog, step.x ? (struct point){wall.x, i} : (struct point){i, wall.y});
    }
    fog_shift(fog, step);
}

static bool any_left(const struct fog *fog, struct point low, struct point high)
{
    for (int y = MAX(low.y, fog->low.y); y <= MIN(high.y, fog->high.y); y++) {
        for (int x = MAX(low.x, fog->low.x); x <= MIN(high.x, fog->high.x); x++) {
            if (!*ruled_out(fog, x, y))
                return true;
        }
    }
    return false;
}

int fog_distance(const struct fog *fog, struct point cell)
{
    struct point at = fog_start_of(fog, cell);
    int to_box_x = MAX(fog->low.x - at.x, at.x - fog->high.x);
    int to_box_y = MAX(fog->low.y - at.y, at.y - fog->high.y);
    for (int distance = MAX(0, MAX(to_box_x, to_box_y));; distance++) {
        struct point low = {at.x - distance, at.y - distance};
        struct point high = {at.x + distance, at.y + distance};
        struct point top_right = {high.x, low.y}, bottom_left = {low.x, high.y};
        if (any_left(fog, low, top_right) || any_left(fog, bottom_left, high) ||
            any_left(fog, low, bottom_left) || any_left(fog, top_right, high))
            return distance;
    }
}
