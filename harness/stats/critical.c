#include "stats/critical.h"

#include <math.h>

/* The any-time test weighs true means of about 1/sqrt(16) standard deviations. That makes it
 * tightest near 130 values, and keeps it from deciding before the twelfth, where a run of equal
 * differences can still be luck. */
#define PRIOR_PRECISION 16.0

static double log_beta(double a, double b)
{
    return lgamma(a) + lgamma(b) - lgamma(a + b);
}

/* The regularized incomplete beta function, by Lentz's method on its continued fraction. That
 * converges fast only on one side of the mode, so the other side goes by symmetry. */
static double incomplete_beta(double a, double b, double x)
{
    if (x > (a + 1) / (a + b + 2))
        return 1 - incomplete_beta(b, a, 1 - x);
    double fraction = 1, c = 1, d = 0;
    for (int step = 1; step < 1000; step++) {
        double m = floor(step / 2.0);
        double top = step % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = top * x / ((a + step - 1) * (a + step));
        d = 1 / (1 + term * d);
        c = 1 + term / c;
        fraction *= c * d;
        if (fabs(c * d - 1) < 1e-14)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) - log_beta(a, b)) / (a * fraction);
}

static double student_tails(double t, double freedom)
{
    return incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t * t));
}

double critical_t_once(double count, double alpha)
{
    double low = 0, high = 2;
    while (student_tails(high, count - 1) > alpha)
        high *= 2;
    while (high - low > high * 1e-12) {
        double middle = (low + high) / 2;
        if (student_tails(middle, count - 1) > alpha)
            low = middle;
        else
            high = middle;
    }
    return high;
}

/* With S the sum and V the sum of squares, the t-test's likelihood ratio, averaged over the prior,
 * is sqrt(c / (n + c)) (1 - S^2 / ((n + c) V))^(-n/2). That is a martingale when the mean is 0, so
 * it ever reaches 1/alpha with a chance of at most alpha. Here it is solved for S^2/V, then t. */
double critical_t_any_time(double count, double alpha)
{
    double weight = count + PRIOR_PRECISION;
    double bound = -weight * expm1(log(alpha * alpha * PRIOR_PRECISION / weight) / count);
    return bound < count ? sqrt((count - 1) * bound / (count - bound)) : INFINITY;
}

/* The same argument, with a uniform prior on the coin's bias. */
bool coin_is_biased(double heads, double tails, double alpha)
{
    return log_beta(heads + 1, tails + 1) + (heads + tails) * M_LN2 >= -log(alpha);
}
