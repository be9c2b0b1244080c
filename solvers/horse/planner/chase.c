#include "chase.h"

static bool is_worth_a_call(const struct weights *weights, const struct hunt *hunt,
                            struct point cell)
{
    return hunt_is_possible(hunt, cell) && weight_of(weights, cell) > 0;
}

/* His own cell takes a move, as its neighbours do. Of equals he takes the outermost, which would
 * cost the most to come back for. */
static struct point nearest(const struct weights *weights, const struct hunt *hunt)
{
    struct point twice_centre = plus(hunt->box.low, hunt->box.high), target = hunt->hedgehog;
    long long farthest = -1;
    for (int radius = 0; farthest < 0 || radius == 1; radius++) {
        struct point reach = {radius, radius};
        struct box square = {minus(hunt->hedgehog, reach), plus(hunt->hedgehog, reach)};
        for (int place = 0; place < rim_length(square); place++) {
            struct point cell = rim_cell(square, place);
            struct point gap = minus(plus(cell, cell), twice_centre);
            long long squared = (long long)gap.x * gap.x + (long long)gap.y * gap.y;
            if (squared > farthest && is_worth_a_call(weights, hunt, cell)) {
                farthest = squared;
                target = cell;
            }
        }
    }
    return target;
}

struct point chase_step(struct chase *chase, const struct weights *weights, const struct hunt *hunt)
{
    if (hunt->moves != chase->next_move || hunt->moves <= hunt->latest_call + 1 ||
        !is_worth_a_call(weights, hunt, chase->target))
        chase->target = nearest(weights, hunt);
    chase->next_move = hunt->moves + 1;
    return step_towards(hunt->hedgehog, chase->target);
}
