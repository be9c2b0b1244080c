#include "game/horse/opponent.h"

#include <stdlib.h>

#include "base/json.h"
#include "game/horse/setup.h"

void horse_init(struct horse *horse, const json_t *setup)
{
    *horse = (struct horse){
        .valley = horse_setup_valley(setup),
        .random = random_stream(json_integer_at(setup, "seed"), "horse steps"),
    };
    if (horse_is_adversary(setup)) {
        horse->kind = HORSE_ADVERSARY;
        fog_init(&horse->fog, horse->valley);
    } else if (horse_is_everywhere(setup)) {
        horse->kind = HORSE_EVERYWHERE;
        weights_init(&horse->weights, horse->valley, setup);
    } else {
        horse->behaviour = behaviour_of(setup, &horse_vocabulary);
        horse->state =
            policy_start(&horse->behaviour, horse->valley, horse_setup_cell(setup, "horse"),
                         &(struct dice){.random = &horse->random});
    }
}

void horse_free(struct horse *horse)
{
    free(horse->behaviour.script);
    fog_free(&horse->fog);
    weights_free(&horse->weights);
}

double horse_alive(const struct horse *horse)
{
    return horse->kind == HORSE_EVERYWHERE ? horse->weights.alive : 1;
}

bool horse_answers(struct horse *horse, struct point call)
{
    switch (horse->kind) {
    case HORSE_ADVERSARY:
        fog_drop(&horse->fog, call);
        return horse->fog.count == 0;
    case HORSE_EVERYWHERE:
        weights_call(&horse->weights, call);
        return horse->weights.fog.count == 0;
    default:
        return call.x == horse->state.cell.x && call.y == horse->state.cell.y;
    }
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

enum stride horse_step(struct horse *horse, struct point hedgehog)
{
    enum stride stride;
    switch (horse->kind) {
    case HORSE_ADVERSARY:
        stride = evasive_stride(&horse->fog, hedgehog);
        fog_shift(&horse->fog, stride_steps[stride]);
        break;
    case HORSE_EVERYWHERE:
        stride = weights_draw(&horse->weights, random_next(&horse->random));
        weights_follow(&horse->weights, stride);
        break;
    default:
        stride = policy_step(&horse->behaviour, horse->valley, &horse->state,
                             &(struct dice){.random = &horse->random});
        horse->state.cell = point_plus(horse->state.cell, stride_steps[stride]);
        if (horse->behaviour.script_size)
            behaviour_next_word(&horse->behaviour);
    }
    return stride;
}
