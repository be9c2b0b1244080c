/* How a horse that has a cell starts and steps. A policy gets its chance from dice, which are
 * either thrown, for one horse, or turned through all their outcomes, for the weights. Frozen.
 *
 * The weights rely on two things. A step depends on the cell only through the walls beside it. And
 * horses that took the same last step behave alike away from the walls. */
#ifndef FOGTRAP_GAME_HORSE_POLICY_H
#define FOGTRAP_GAME_HORSE_POLICY_H

#include "base/random.h"
#include "game/behaviour.h"
#include "game/horse/valley.h"

enum {
    POLICY_WALK,
    POLICY_STILL,
    POLICY_LAZY,
    POLICY_BOUNCE,
    POLICY_BORDER,
    POLICY_ADVERSARY, /* has no cell: see opponent.c */
};

enum {
    POLICY_ROLLS_MAX = 2,  /* in one start or step */
    POLICY_STARTS_MAX = 8, /* outcomes of a start on one cell */
};

extern const struct vocabulary horse_vocabulary;

/* Zeroed, they show their first outcome. */
struct dice {
    struct random *random; /* if not NULL they are thrown */
    int rolls;
    int faces[POLICY_ROLLS_MAX], sides[POLICY_ROLLS_MAX];
};

/* The chance of the outcome that a policy has just used. */
double dice_chance(const struct dice *dice);

/* Turns to the next outcome; false after the last. */
bool dice_advance(struct dice *dice);

/* What a horse keeps to itself, besides its cell. */
struct course {
    enum stride heading; /* bounce, border */
    int turn;            /* border: 1 or -1 */
};

struct horse_state {
    struct point cell;
    struct course course;
};

struct horse_state policy_start(const struct behaviour *behaviour, struct valley valley,
                                struct point cell, struct dice *dice);

/* Changes the course, but not the cell. A script takes its present word, and stays on it. */
enum stride policy_step(const struct behaviour *behaviour, struct valley valley,
                        struct horse_state *state, struct dice *dice);

#endif
