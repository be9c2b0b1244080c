/* The hedgehog's side of the dialogue, on standard input and output. */
#ifndef SOLVERS_HORSE_DIALOGUE_H
#define SOLVERS_HORSE_DIALOGUE_H

#include "hunt.h"

/* Chooses a step that stays in the valley. Called once a move, while possible cells remain.
 * On move 0 it must forget the game before. */
typedef struct point step_chooser(const struct hunt *hunt, void *state);

/* Plays one game, or under FOGTRAP_REUSE one after each seed, and returns the exit status. The
 * hedgehog calls exactly when he lands on a possible cell, so he never needs more calls than the
 * valley has cells. */
int dialogue_play(step_chooser *choose, void *state);

#endif
