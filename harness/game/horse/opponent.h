/* What the hedgehog plays against: one horse, the adversary, or every start at once. Frozen, like
 * the generator that drives it. */
#ifndef FOGTRAP_GAME_HORSE_OPPONENT_H
#define FOGTRAP_GAME_HORSE_OPPONENT_H

#include "game/horse/weights.h"

enum horse_kind {
    HORSE_SINGLE,
    HORSE_ADVERSARY,
    HORSE_EVERYWHERE,
};

struct horse {
    enum horse_kind kind;
    struct valley valley;
    struct random random;
    struct behaviour behaviour; /* single */
    struct horse_state state;   /* single */
    struct fog fog;             /* adversary */
    struct weights weights;     /* everywhere */
};

void horse_init(struct horse *horse, const json_t *setup);
void horse_free(struct horse *horse);

/* The chance that the game has lasted until now; it is what a move costs. */
double horse_alive(const struct horse *horse);

/* Whether a call on that cell finds it. */
bool horse_answers(struct horse *horse, struct point call);

enum stride horse_step(struct horse *horse, struct point hedgehog);

#endif
