#include "stats/score.h"

#include <math.h>

static bool is_whole(double number)
{
    return number == floor(number) && number <= 0x1p53;
}

int roi_score(double cost, double reference_cost, bool maximize)
{
    double small = maximize ? cost : reference_cost, large = maximize ? reference_cost : cost;
    if (small >= large)
        return SCORE_FULL;
    if (small <= 0)
        return 0;
    if (is_whole(small) && is_whole(large)) {
        __extension__ unsigned __int128 j = (unsigned long long)small,
                                        s = (unsigned long long)large;
        return (int)((20 * j * j + s * s) / (2 * s * s));
    }
    double ratio = small / large;
    /* Only this ratio gives an exact half, and costs rounded to 12 digits may just miss it. */
    if (fabs(ratio - 0.5) < 5e-12)
        ratio = 0.5;
    return (int)floor(SCORE_FULL * ratio * ratio + 0.5);
}
