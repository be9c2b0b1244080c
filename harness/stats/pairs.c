#include "stats/pairs.h"

#include <math.h>

/* Welford's update. */
static void add_values(struct pairs *pairs, double baseline, double variant)
{
    long double change = (long double)variant - baseline, before = pairs->compared;
    if (before > 0) {
        long double baseline_step = baseline - pairs->baseline_total / before;
        long double change_step = change - pairs->change_total / before;
        long double weight = before / (before + 1);
        pairs->baseline_squares += weight * baseline_step * baseline_step;
        pairs->change_squares += weight * change_step * change_step;
        pairs->products += weight * baseline_step * change_step;
    }
    pairs->compared++;
    pairs->changed += variant != baseline;
    pairs->has_nonpositive |= baseline <= 0 || variant <= 0;
    pairs->baseline_total += baseline;
    pairs->variant_total += variant;
    pairs->change_total += change;
}

void pairs_add(struct pairs *pairs, struct sample baseline, struct sample variant)
{
    pairs->cases++;
    pairs->both_failed += !baseline.passed && !variant.passed;
    pairs->newly_failing += baseline.passed && !variant.passed;
    pairs->newly_passing += !baseline.passed && variant.passed;
    pairs->lopsided +=
        baseline.passed && variant.passed && !isnan(baseline.value) != !isnan(variant.value);
    if (!isnan(baseline.value) && !isnan(variant.value))
        add_values(pairs, baseline.value, variant.value);
}

struct pairs pairs_scaled(const struct pairs *pairs, double factor)
{
    return (struct pairs){
        .cases = pairs->cases * factor,
        .both_failed = pairs->both_failed * factor,
        .newly_failing = pairs->newly_failing * factor,
        .newly_passing = pairs->newly_passing * factor,
        .compared = pairs->compared * factor,
        .changed = pairs->changed * factor,
        .lopsided = pairs->lopsided * factor,
        .has_nonpositive = pairs->has_nonpositive,
        .baseline_total = pairs->baseline_total * factor,
        .variant_total = pairs->variant_total * factor,
        .change_total = pairs->change_total * factor,
        .baseline_squares = pairs->baseline_squares * factor,
        .change_squares = pairs->change_squares * factor,
        .products = pairs->products * factor,
    };
}
