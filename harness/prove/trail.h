/* One game of cat, turn by turn, with the choices that the cat had. */
#ifndef FOGTRAP_PROVE_TRAIL_H
#define FOGTRAP_PROVE_TRAIL_H

#include "game/cat/cat.h"

/* Bit fields, since a proof keeps millions. */
struct turn {
    uint8_t step : 3;            /* the direction that the cat took */
    uint8_t ways : 3;            /* how many were tied, that one included */
    uint8_t untried;             /* the other tied directions, one bit each */
    char block[CAT_PACKED_SIZE]; /* the solver's answer; zeroes if it gave no legal one */
};

struct trail {
    struct turn turns[HEX_CELLS]; /* each but the last blocks a new cell */
    size_t length;
};

/* Plays the packed moves of a finished case again. The setup is of one game. */
void trail_retrace(struct trail *trail, const json_t *setup, struct span moves);

/* A new `script` that makes the cat take these steps. */
json_t *trail_script(const struct trail *trail);

#endif
