#include "stats/estimate.h"

#include <math.h>

#include "stats/critical.h"

#define ALPHA 0.05
#define FAILURE_ALPHA 0.01

/* Two cases can change alike by luck, and would then give an interval of no width. */
#define INTERVAL_CASES_MIN 3
#define CASES_WANTED_MAX 1e12

/* JSON has no infinity, and DBL_MAX does not survive being rounded to 15 digits. */
static double finite_number(long double number)
{
    return (double)fmaxl(fminl(number, 1e308L), -1e308L);
}

static bool takes_ratio(const struct pairs *pairs, const struct method *method)
{
    return method->zero_is_a_quantity ? pairs->baseline_total > 0 : !pairs->has_nonpositive;
}

static double critical_t(const struct pairs *pairs, const struct method *method)
{
    double alpha = ALPHA / method->comparisons;
    if (pairs->compared < INTERVAL_CASES_MIN)
        return INFINITY;
    return method->any_time ? critical_t_any_time(pairs->compared, alpha)
                            : critical_t_once(pairs->compared, alpha);
}

/* Rounding must not put the estimate outside. */
static void set_interval(struct estimate *estimate, long double low, long double high)
{
    estimate->has_interval = true;
    estimate->low = fmin(finite_number(low), estimate->change);
    estimate->high = fmax(finite_number(high), estimate->change);
}

/* How far the paired t-test lets the mean change be from the one seen. */
static long double reach_of_change(const struct pairs *pairs, double t)
{
    return t * sqrtl(pairs->change_squares / (pairs->compared - 1) / pairs->compared);
}

/* Fieller's interval: every r for which the t-test lets variant - r * baseline have a mean of 0.
 * The usual interval round the ratio's logarithm is no substitute: where a few cases make up most
 * of the total, it calls equal solvers different far more often than one time in twenty.
 *
 * With r = estimate + u, the condition is a u^2 + 2 b u <= c. */
static void bound_ratio(struct estimate *estimate, const struct pairs *pairs, double t)
{
    long double count = pairs->compared, mean = pairs->baseline_total / count;
    long double slope = pairs->change_total / pairs->baseline_total;
    long double scale = t * t / (count * (count - 1));
    long double tilt = pairs->products - slope * pairs->baseline_squares;
    long double residual = pairs->change_squares - slope * (pairs->products + tilt);
    long double a = mean * mean - scale * pairs->baseline_squares;
    long double b = scale * tilt, c = scale * fmaxl(residual, 0);

    /* Where the baseline's own mean could be 0, that interval has no ends. Then the mean is taken
     * as seen, which leaves the test of r = 1 as it is. */
    long double middle = estimate->change - (a > 0 ? b / a : 0);
    long double reach = a > 0 ? sqrtl(b * b + a * c) / a : reach_of_change(pairs, t) / mean;
    set_interval(estimate, fmaxl(middle - reach, 0), middle + reach);
}

static void bound_difference(struct estimate *estimate, const struct pairs *pairs, double t)
{
    long double reach = reach_of_change(pairs, t);
    set_interval(estimate, estimate->change - reach, estimate->change + reach);
}

static void measure_change(struct estimate *estimate, const struct pairs *pairs,
                           const struct method *method)
{
    estimate->has_change = true;
    estimate->is_ratio = takes_ratio(pairs, method);
    estimate->baseline_mean = finite_number(pairs->baseline_total / pairs->compared);
    estimate->variant_mean = finite_number(pairs->variant_total / pairs->compared);
    estimate->change =
        finite_number(estimate->is_ratio ? pairs->variant_total / pairs->baseline_total
                                         : pairs->change_total / pairs->compared);
    if (pairs->changed == 0) {
        set_interval(estimate, estimate->change, estimate->change);
        return;
    }
    double t = critical_t(pairs, method);
    if (isinf(t))
        return;
    if (estimate->is_ratio)
        bound_ratio(estimate, pairs, t);
    else
        bound_difference(estimate, pairs, t);
}

static enum rating rate_values(const struct estimate *estimate, const struct pairs *pairs,
                               const struct method *method)
{
    if (pairs->changed == 0)
        return pairs->lopsided > 0 ? RATED_UNDECIDED : RATED_SAME;
    double level = estimate->is_ratio ? 1 : 0;
    if (!estimate->has_interval || (estimate->low <= level && level <= estimate->high))
        return RATED_UNDECIDED;
    return (estimate->low > level) == method->maximize ? RATED_BETTER : RATED_WORSE;
}

/* Failures come first. Where each side fails cases that the other passes, the balance may be
 * luck: it decides only if significant, but the values never decide against it. */
static enum rating rate(enum rating by_values, const struct pairs *pairs,
                        const struct method *method)
{
    double lost = pairs->newly_failing, gained = pairs->newly_passing;
    if (lost == gained)
        return lost > 0 && by_values == RATED_SAME ? RATED_UNDECIDED : by_values;
    enum rating by_failures = lost > gained ? RATED_WORSE : RATED_BETTER;
    bool one_sided = !method->more_to_come && (lost == 0 || gained == 0);
    bool settled = one_sided || by_values == by_failures ||
                   coin_is_biased(lost, gained, FAILURE_ALPHA / method->comparisons);
    return settled ? by_failures : RATED_UNDECIDED;
}

struct estimate estimate_of(const struct pairs *pairs, const struct method *method)
{
    struct estimate estimate = {0};
    if (pairs->compared > 0)
        measure_change(&estimate, pairs, method);
    estimate.value_rating = rate_values(&estimate, pairs, method);
    estimate.rating = rate(estimate.value_rating, pairs, method);
    return estimate;
}

double estimate_cases_wanted(const struct pairs *pairs, const struct method *method)
{
    double more = 1;
    while (pairs->cases > 0 && more < CASES_WANTED_MAX) {
        struct pairs future = pairs_scaled(pairs, 1 + more / pairs->cases);
        enum rating rating = estimate_of(&future, method).rating;
        if (rating == RATED_BETTER || rating == RATED_WORSE)
            return more;
        /* Two significant digits are more than the guess deserves. */
        more += more < 100 ? 1 : pow(10, floor(log10(more + 0.5)) - 1);
    }
    return 0;
}

enum tolerance estimate_tolerance(const struct estimate *estimate, const struct method *method,
                                  double percent)
{
    if (estimate->value_rating == RATED_SAME)
        return TOLERANCE_KEPT;
    if (!estimate->has_interval)
        return TOLERANCE_UNCLEAR;
    double level = estimate->is_ratio ? 1 : 0;
    double least = method->maximize ? level - estimate->high : estimate->low - level;
    double most = method->maximize ? level - estimate->low : estimate->high - level;

    /* The slack lets 10 to 11 keep a tolerance of 10, whichever way 1.1 was rounded. */
    double allowed = percent / 100 * (1 + 1e-9);
    if (!estimate->is_ratio)
        allowed *= fabs(estimate->baseline_mean);
    if (least > allowed)
        return TOLERANCE_EXCEEDED;
    return most <= allowed ? TOLERANCE_KEPT : TOLERANCE_UNCLEAR;
}
