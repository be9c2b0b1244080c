/* The horse: where it is and how it steps. Frozen, like the generator that drives it. */
#ifndef FOGTRAP_GAME_HORSE_OPPONENT_H
#define FOGTRAP_GAME_HORSE_OPPONENT_H

#include "base/random.h"
#include "game/behaviour.h"
#include "game/horse/valley.h"

extern const struct vocabulary horse_vocabulary;

struct horse {
    struct valley valley;
    struct behaviour behaviour;
    struct random random;
    struct point cell;
    struct point heading; /* bounce, border */
    int turn;             /* border: 1 or -1 */
    struct fog fog;       /* the adversary has this in place of a cell */
};

/* Whether a recipe or a setup asks for the horse that has no cell. */
bool horse_is_adversary(const json_t *recipe);

void horse_init(struct horse *horse, struct valley valley, struct point cell, const json_t *setup);
void horse_free(struct horse *horse);

/* Whether a call on that cell finds it. */
bool horse_answers(struct horse *horse, struct point call);

enum stride horse_step(struct horse *horse, struct point hedgehog);

#endif
