/* The ROI score of a passed case, from 0 to 10. */
#ifndef FOGTRAP_STATS_SCORE_H
#define FOGTRAP_STATS_SCORE_H

#include <stdbool.h>

enum {
    SCORE_FULL = 10
};

/* min(10, round(10 (J/S)^2)) with halves rounded up, the ratio turned over when more is better.
 * Exact for whole numbers up to 2^53. A cost at least as good as the reference's scores 10;
 * otherwise a number that is not positive scores 0. */
int roi_score(double cost, double reference_cost, bool maximize);

#endif
