#include "game/horse/policy.h"

#include <limits.h>

const struct vocabulary horse_vocabulary = {
    .policies =
        (const char *const[]){"walk", "still", "lazy", "bounce", "border", "adversary", NULL},
    .script_words = stride_names,
};

static int roll(struct dice *dice, int sides)
{
    if (dice->random)
        return (int)random_below(dice->random, sides);
    dice->sides[dice->rolls] = sides;
    return dice->faces[dice->rolls++];
}

double dice_chance(const struct dice *dice)
{
    int outcomes = 1;
    for (int i = 0; i < dice->rolls; i++)
        outcomes *= dice->sides[i];
    return 1.0 / outcomes;
}

bool dice_advance(struct dice *dice)
{
    int last = dice->rolls - 1;
    dice->rolls = 0;
    for (; last >= 0 && ++dice->faces[last] == dice->sides[last]; last--)
        dice->faces[last] = 0;
    return last >= 0;
}

static enum stride towards_nearest_wall(struct valley valley, struct point cell, struct dice *dice)
{
    const int gaps[STRIDE_COUNT] = {
        [STRIDE_EAST] = valley.cols - cell.x,
        [STRIDE_WEST] = cell.x - 1,
        [STRIDE_SOUTH] = valley.rows - cell.y,
        [STRIDE_NORTH] = cell.y - 1,
    };
    int nearest[STRIDE_COUNT] = {0}, count = 0, least = INT_MAX;
    for (int stride = STRIDE_EAST; stride < STRIDE_COUNT; stride++) {
        if (gaps[stride] < least) {
            least = gaps[stride];
            count = 0;
        }
        if (gaps[stride] == least)
            nearest[count++] = stride;
    }
    return nearest[roll(dice, count)];
}

struct horse_state policy_start(const struct behaviour *behaviour, struct valley valley,
                                struct point cell, struct dice *dice)
{
    struct horse_state state = {.cell = cell};
    if (behaviour->policy == POLICY_BOUNCE)
        state.course.heading = STRIDE_EAST + roll(dice, 4);
    if (behaviour->policy == POLICY_BORDER) {
        state.course.heading = towards_nearest_wall(valley, cell, dice);
        state.course.turn = roll(dice, 2) ? 1 : -1;
    }
    return state;
}

static bool can_take(struct valley valley, struct point cell, enum stride stride)
{
    return valley_has(valley, point_plus(cell, stride_steps[stride]));
}

static enum stride random_stride(struct valley valley, struct point cell, struct dice *dice)
{
    enum stride open[STRIDE_COUNT] = {0};
    int count = 0;
    for (int stride = STRIDE_EAST; stride < STRIDE_COUNT; stride++) {
        if (can_take(valley, cell, stride))
            open[count++] = stride;
    }
    return open[roll(dice, count)];
}

/* Keeps its heading, and at a wall turns back (bounce) or along it (border). */
static enum stride headed_stride(struct valley valley, struct point cell, struct course *course)
{
    while (!can_take(valley, cell, course->heading)) {
        struct point old = stride_steps[course->heading];
        course->heading =
            stride_of(course->turn ? (struct point){-old.y * course->turn, old.x * course->turn}
                                   : (struct point){-old.x, -old.y});
    }
    return course->heading;
}

enum stride policy_step(const struct behaviour *behaviour, struct valley valley,
                        struct horse_state *state, struct dice *dice)
{
    switch (behaviour->policy) {
    case POLICY_STILL:
        return STRIDE_STAY;
    case POLICY_WALK:
        return random_stride(valley, state->cell, dice);
    case POLICY_LAZY:
        return roll(dice, 2) ? random_stride(valley, state->cell, dice) : STRIDE_STAY;
    case POLICY_BOUNCE:
    case POLICY_BORDER:
        return headed_stride(valley, state->cell, &state->course);
    default: {
        enum stride word = behaviour->script[behaviour->script_at];
        return can_take(valley, state->cell, word) ? word : STRIDE_STAY;
    }
    }
}
