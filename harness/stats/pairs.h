/* Running sums over the cases that a baseline and a variant both played. */
#ifndef FOGTRAP_STATS_PAIRS_H
#define FOGTRAP_STATS_PAIRS_H

#include <stdbool.h>

/* One solver on one case. */
struct sample {
    double value; /* NAN if it has none */
    bool passed;
};

/* Zeroed, it has no cases. Counts are doubles so that pairs_scaled can extrapolate. */
struct pairs {
    double cases, both_failed, newly_failing, newly_passing;
    double compared; /* cases with a value on both sides; the sums below are over these */
    double changed;  /* those of them where the values differ */
    double lopsided; /* cases that both passed, with a value on one side only */
    bool has_nonpositive;

    /* Second moments are about the means, of the baseline's value and of the change from it:
     * a small change to a large cost would cancel out of the variant's own. A long double holds
     * the square of any cost. */
    long double baseline_total, variant_total, change_total;
    long double baseline_squares, change_squares, products;
};

void pairs_add(struct pairs *pairs, struct sample baseline, struct sample variant);

/* As if every case had come `factor` times. */
struct pairs pairs_scaled(const struct pairs *pairs, double factor);

#endif
