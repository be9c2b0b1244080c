#include "report/wording.h"

#include <math.h>

void wording_add_cases(struct buffer *out, double count)
{
    buffer_printf(out, "%.0f case%s", count, count == 1 ? "" : "s");
}

/* However small a change is, it never shows as 0. */
static void add_size(struct buffer *out, double estimate, bool is_ratio)
{
    double percent = fabs(estimate - 1) * 100;
    if (!is_ratio)
        buffer_printf(out, "%.*g", fabs(estimate) < 1000 ? 4 : 7, fabs(estimate));
    else if (percent >= 1 && percent < 1e6)
        buffer_printf(out, "%.1f%%", percent);
    else
        buffer_printf(out, "%.2g%%", fmin(percent, 1e308));
}

void wording_add_change(struct buffer *out, double estimate, bool is_ratio)
{
    double level = is_ratio ? 1 : 0;
    if (estimate != level)
        buffer_add_byte(out, estimate > level ? '+' : '-');
    add_size(out, estimate, is_ratio);
}

static void add_estimate(struct buffer *out, const struct estimate *estimate,
                         const struct measure *measure)
{
    double level = estimate->is_ratio ? 1 : 0;
    bool rose = estimate->change > level;
    if (estimate->change == level) {
        buffer_printf(out, "the same %s in all", measure->noun);
        return;
    }
    add_size(out, estimate->change, estimate->is_ratio);
    if (measure->countable)
        buffer_printf(out, " %s %s", rose ? "more" : "fewer", measure->noun);
    else
        buffer_printf(out, " %s %s", rose ? "higher" : "lower", measure->noun);
    if (!estimate->is_ratio)
        buffer_add_text(out, " on average");
}

void wording_add_values(struct buffer *out, const struct pairs *pairs,
                        const struct measure *measure)
{
    struct estimate estimate = estimate_of(pairs, &measure->method);
    if (!estimate.has_change) {
        buffer_printf(out, "no case gives the %s of both", measure->noun);
        return;
    }
    if (pairs->changed == 0) {
        buffer_printf(out, "no change in %s on ", measure->noun);
        wording_add_cases(out, pairs->compared);
        return;
    }
    add_estimate(out, &estimate, measure);
    if (estimate.has_interval) {
        buffer_add_text(out, " (95% interval ");
        wording_add_change(out, estimate.low, estimate.is_ratio);
        buffer_add_text(out, " to ");
        wording_add_change(out, estimate.high, estimate.is_ratio);
        buffer_add_text(out, ", ");
        wording_add_cases(out, pairs->compared);
        buffer_add_byte(out, ')');
    } else {
        buffer_add_text(out, " (");
        wording_add_cases(out, pairs->compared);
        buffer_add_text(out, ", too few for an interval)");
    }
}

static void add_clause(struct buffer *out, const char *before, double cases, const char *after)
{
    if (cases == 0)
        return;
    buffer_add_text(out, before);
    wording_add_cases(out, cases);
    buffer_add_text(out, after);
}

void wording_add_sentence(struct buffer *out, const char *variant, const char *baseline,
                          const struct pairs *pairs, const struct measure *measure)
{
    static const char *const verbs[] = {
        [RATED_UNDECIDED] = "cannot be told from",
        [RATED_SAME] = "is the same as",
        [RATED_BETTER] = "is better than",
        [RATED_WORSE] = "is worse than",
    };
    enum rating rating = estimate_of(pairs, &measure->method).rating;
    buffer_printf(out, "%s %s %s: ", variant, verbs[rating], baseline);
    add_clause(out, "", pairs->newly_failing, " newly failing; ");
    add_clause(out, "", pairs->newly_passing, " newly passing; ");
    wording_add_values(out, pairs, measure);
    add_clause(out, "; both fail ", pairs->both_failed, "");
    add_clause(out, "; ", pairs->lopsided, " measured on one side only");
    buffer_add_byte(out, '.');
}
