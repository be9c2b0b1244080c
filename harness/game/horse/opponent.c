#include "game/horse/opponent.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"

enum {
    POLICY_WALK,
    POLICY_STILL,
    POLICY_LAZY,
    POLICY_BOUNCE,
    POLICY_BORDER,
    POLICY_ADVERSARY,
};

const struct vocabulary horse_vocabulary = {
    .policies =
        (const char *const[]){"walk", "still", "lazy", "bounce", "border", "adversary", NULL},
    .script_words = stride_names,
};

bool horse_is_adversary(const json_t *recipe)
{
    return strcmp(json_text_at(recipe, "policy"), horse_vocabulary.policies[POLICY_ADVERSARY]) == 0;
}

static bool can_take(const struct horse *horse, struct point step)
{
    return valley_has(horse->valley, point_plus(horse->cell, step));
}

static struct point towards_nearest_wall(struct horse *horse)
{
    const int gaps[STRIDE_COUNT] = {
        [STRIDE_EAST] = horse->valley.cols - horse->cell.x,
        [STRIDE_WEST] = horse->cell.x - 1,
        [STRIDE_SOUTH] = horse->valley.rows - horse->cell.y,
        [STRIDE_NORTH] = horse->cell.y - 1,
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
    return stride_steps[nearest[random_below(&horse->random, count)]];
}

void horse_init(struct horse *horse, struct valley valley, struct point cell, const json_t *setup)
{
    *horse = (struct horse){
        .valley = valley,
        .behaviour = behaviour_of(setup, &horse_vocabulary),
        .random = random_stream(json_integer_at(setup, "seed"), "horse steps"),
        .cell = cell,
    };
    if (horse->behaviour.policy == POLICY_BOUNCE)
        horse->heading = stride_steps[STRIDE_EAST + random_below(&horse->random, 4)];
    if (horse->behaviour.policy == POLICY_BORDER) {
        horse->heading = towards_nearest_wall(horse);
        horse->turn = random_below(&horse->random, 2) ? 1 : -1;
    }
    if (horse->behaviour.policy == POLICY_ADVERSARY)
        fog_init(&horse->fog, valley);
}

void horse_free(struct horse *horse)
{
    free(horse->behaviour.script);
    fog_free(&horse->fog);
}

bool horse_answers(struct horse *horse, struct point call)
{
    if (horse->behaviour.policy != POLICY_ADVERSARY)
        return call.x == horse->cell.x && call.y == horse->cell.y;
    fog_drop(&horse->fog, call);
    return horse->fog.count == 0;
}

static enum stride random_stride(struct horse *horse)
{
    enum stride open[STRIDE_COUNT] = {0};
    int count = 0;
    for (int stride = STRIDE_EAST; stride < STRIDE_COUNT; stride++) {
        if (can_take(horse, stride_steps[stride]))
            open[count++] = stride;
    }
    return open[random_below(&horse->random, count)];
}

/* Keeps its heading, and at a wall turns back (bounce) or along it (border). */
static enum stride headed_stride(struct horse *horse)
{
    while (!can_take(horse, horse->heading)) {
        struct point old = horse->heading;
        horse->heading = horse->turn ? (struct point){-old.y * horse->turn, old.x * horse->turn}
                                     : (struct point){-old.x, -old.y};
    }
    if (horse->heading.x)
        return horse->heading.x > 0 ? STRIDE_EAST : STRIDE_WEST;
    return horse->heading.y > 0 ? STRIDE_SOUTH : STRIDE_NORTH;
}

/* Standing keeps every cell, so the steps that keep the most are those that lose none. */
static enum stride evasive_stride(const struct fog *fog, struct point hedgehog)
{
    enum stride best = STRIDE_STAY;
    int farthest = -1;
    for (int stride = STRIDE_STAY; stride < STRIDE_COUNT; stride++) {
        struct point step = stride_steps[stride];
        if (!fog_can_shift(fog, step))
            continue;
        int distance = fog_distance(fog, (struct point){hedgehog.x - step.x, hedgehog.y - step.y});
        if (distance > farthest) {
            farthest = distance;
            best = stride;
        }
    }
    return best;
}

static enum stride choose_stride(struct horse *horse, struct point hedgehog)
{
    switch (horse->behaviour.policy) {
    case POLICY_STILL:
        return STRIDE_STAY;
    case POLICY_WALK:
        return random_stride(horse);
    case POLICY_LAZY:
        return random_below(&horse->random, 2) ? random_stride(horse) : STRIDE_STAY;
    case POLICY_BOUNCE:
    case POLICY_BORDER:
        return headed_stride(horse);
    case POLICY_ADVERSARY:
        return evasive_stride(&horse->fog, hedgehog);
    default: {
        enum stride scripted = behaviour_next_word(&horse->behaviour);
        return can_take(horse, stride_steps[scripted]) ? scripted : STRIDE_STAY;
    }
    }
}

enum stride horse_step(struct horse *horse, struct point hedgehog)
{
    enum stride stride = choose_stride(horse, hedgehog);
    horse->cell = point_plus(horse->cell, stride_steps[stride]);
    fog_shift(&horse->fog, stride_steps[stride]);
    return stride;
}
