#include "intercept.h"

#include <float.h>
#include <limits.h>

/* Moves before a wall stops a runner on `place`, which is in the valley's frame. */
static int room_ahead(const struct hunt *hunt, struct point place, struct point heading)
{
    if (heading.x)
        return heading.x > 0 ? hunt->cols - 1 - place.x : place.x;
    return heading.y > 0 ? hunt->rows - 1 - place.y : place.y;
}

static struct point advance(struct point place, struct point heading, int moves)
{
    return (struct point){place.x + moves * heading.x, place.y + moves * heading.y};
}

/* Where the runner on `cell` will be, if it treats every wall as it did the last. */
static struct point forecast(const struct odds *odds, const struct hunt *hunt, struct point cell,
                             int moves)
{
    struct point place = plus(cell, hunt->drift), heading = odds->heading;
    for (int room; (room = room_ahead(hunt, place, heading)) < moves; moves -= room) {
        place = advance(place, heading, room);
        struct point left = {heading.y, -heading.x}, right = {-heading.y, heading.x};
        if (odds->has_reversed)
            heading = (struct point){-heading.x, -heading.y};
        else
            heading = room_ahead(hunt, place, left) > 0 ? left : right;
    }
    return minus(advance(place, heading, moves), hunt->drift);
}

/* He moves first, so for a call on his n-th move the runner takes n - 1 steps. */
static bool can_meet(const struct odds *odds, const struct hunt *hunt, struct point cell, int moves)
{
    return king_moves(hunt->hedgehog, forecast(odds, hunt, cell, moves - 1)) <= moves;
}

/* Among cells that he can meet equally soon: first the one about to run past him, then the one
 * nearest an end of the line, so that none is left behind. */
static long urgency(const struct odds *odds, const struct hunt *hunt, struct point cell)
{
    long lead = cell.x * odds->heading.x + cell.y * odds->heading.y;
    struct point twice_centre = plus(hunt->box.low, hunt->box.high);
    return lead * 2 * (hunt->rows + hunt->cols) + rook_steps(plus(cell, cell), twice_centre);
}

/* A turn has shown which side of the rim the runner is on. Returns where to meet it soonest. */
static struct point meeting_place(const struct odds *odds, const struct hunt *hunt)
{
    struct point target = hunt->hedgehog;
    int soonest = max(hunt->rows, hunt->cols);
    long most_urgent = LONG_MIN;
    for (int place = 0, length = rim_length(hunt->box); place < length; place++) {
        struct point cell = rim_cell(hunt->box, place);
        if (!hunt_is_possible(hunt, cell) || weight_of(&odds->runner, cell) == 0 ||
            !can_meet(odds, hunt, cell, soonest))
            continue;
        for (; soonest > 1 && can_meet(odds, hunt, cell, soonest - 1); soonest--)
            most_urgent = LONG_MIN;
        if (urgency(odds, hunt, cell) > most_urgent) {
            most_urgent = urgency(odds, hunt, cell);
            target = cell;
        }
    }
    return forecast(odds, hunt, target, soonest - 1);
}

/* Until it turns the runner may be anywhere, but it will turn at the wall ahead. Early on it may
 * be making for its nearest wall, to follow it either way, so he waits at the middle. Later it is
 * likelier to bounce, and the nearer end is the place to start a sweep. */
static struct point ambush_place(const struct odds *odds, const struct hunt *hunt,
                                 const struct constants *constants)
{
    struct point place = plus(hunt->hedgehog, hunt->drift), heading = odds->heading;
    struct point left = {heading.y, -heading.x}, right = {-heading.y, heading.x};
    struct point side =
        room_ahead(hunt, place, left) < room_ahead(hunt, place, right) ? left : right;
    place = advance(place, heading, room_ahead(hunt, place, heading));
    place = advance(place, side, room_ahead(hunt, place, side));
    if (hunt->moves < constants->first_leg * min(hunt->rows, hunt->cols))
        place = advance(place, side, -(heading.x ? hunt->rows : hunt->cols) / 2);
    return minus(place, hunt->drift);
}

/* Heads for `goal`, but swerves for a call that is worth more than the ground lost. */
static struct point approach(const struct odds *odds, const struct hunt *hunt, struct point goal,
                             const struct constants *constants)
{
    double call_worth = constants->call_worth * (hunt->rows + hunt->cols) / (double)hunt->remaining;
    struct point best = {0, 0};
    double best_score = -DBL_MAX;
    for (int i = 0; i < KING_STEPS; i++) {
        struct point step = king_step(i), landing = plus(hunt->hedgehog, step);
        if (!hunt_is_inside(hunt, landing))
            continue;
        struct point gap = minus(goal, landing);
        double score = odds->heading.x ? -abs(gap.x) - constants->sideways_cost * abs(gap.y)
                                       : -abs(gap.y) - constants->sideways_cost * abs(gap.x);
        if (hunt_is_possible(hunt, landing))
            score += call_worth;
        if (score > best_score) {
            best_score = score;
            best = step;
        }
    }
    return best;
}

bool intercept_applies(const struct odds *odds, const struct hunt *hunt,
                       const struct constants *constants)
{
    /* In a valley one cell wide there is no way round a corner, and no line to sweep. */
    if (odds->stands > 0 || hunt->rows == 1 || hunt->cols == 1)
        return false;
    double least = odds->has_turned ? constants->least_odds_after_turn : constants->least_odds;
    return weights_total(&odds->runner, hunt) > least * weights_total(&odds->wanderer, hunt);
}

struct point intercept_step(const struct odds *odds, const struct hunt *hunt,
                            const struct constants *constants)
{
    if (odds->has_turned)
        return step_towards(hunt->hedgehog, meeting_place(odds, hunt));
    return approach(odds, hunt, ambush_place(odds, hunt, constants), constants);
}
