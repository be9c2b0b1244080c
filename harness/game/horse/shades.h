/* The weights as a picture shows them: a shade for each cell. */
#ifndef FOGTRAP_GAME_HORSE_SHADES_H
#define FOGTRAP_GAME_HORSE_SHADES_H

#include "game/horse/weights.h"

enum {
    SHADE_MAX = 4
};

/* The weight of the likeliest cell. */
double shade_scale(const struct weights *weights);

/* 0 where the horse cannot be, else the cell's weight in quarters of `scale`, rounded up. */
int shade_of(const struct weights *weights, struct point cell, double scale);

/* Appends ",left,top,right,bottom,shade" for a few rectangles of starts that bring `shown`, a shade
 * for each start, up to date. They may cover cells that the page leaves blank anyway: those outside
 * the weights' box, and those not in `fog`. */
void shades_add_changes(const struct weights *weights, const struct fog *fog, uint8_t *shown,
                        struct buffer *out);

#endif
