#include "tune/advisor.h"

#include "base/memory.h"
#include "tune/matrix.h"

enum {
    CANDIDATES = 300,
    AXIS_POINTS = 9,
    SWEEPS = 8,
};

#define RISK_WEIGHT 30
#define OVERSHOOT_DOUBT 0.2 /* the most that an overshoot adds to a standard error */
/* Settings somewhat away from the best tell more about where it is than those right beside it. */
#define DOUBT 2.5

struct advisor advisor_new(const struct space *space, uint64_t seed)
{
    return (struct advisor){.space = space,
                            .random = random_stream(seed, "tune"),
                            .loss = {.space = space, .is_bowl = true},
                            .risk.space = space};
}

/* Above 0 and below 1. */
static double uniform(struct advisor *advisor)
{
    return ((double)(random_next(&advisor->random) >> 12) + 0.5) * 0x1p-52;
}

static double normal(struct advisor *advisor)
{
    double radius = sqrt(-2 * log(uniform(advisor)));
    return radius * cos(2 * M_PI * uniform(advisor));
}

void advisor_observe(struct advisor *advisor, const struct setting *setting, size_t round,
                     const struct runner *runner)
{
    double risk = runner->failed == runner->cases
                      ? 1
                      : sqrt((double)runner->failed_alone / (double)runner->cases);
    advisor->has_failures |= risk > 0;
    LIST_ADD(&advisor->risk.arena, advisor->risk.observations,
             (struct observation){setting, round, risk, 0.05 / (double)runner->cases, 0});
    double doubt = fmin(runner->overshoot, OVERSHOOT_DOUBT);
    if (isfinite(runner->loss + runner->variance))
        LIST_ADD(&advisor->loss.arena, advisor->loss.observations,
                 (struct observation){setting, round, runner->loss - runner->overshoot,
                                      runner->variance + doubt * doubt, runner->overshoot});
}

void advisor_learn(struct advisor *advisor)
{
    model_fit(&advisor->loss);
    if (!advisor->has_failures)
        return;
    model_fit(&advisor->risk);
    advisor->least_risk = 1;
    for (size_t i = 0; i < advisor->risk.observations.count; i++) {
        double risk = model_mean(&advisor->risk, advisor->risk.observations.items[i].setting);
        advisor->least_risk = fmin(advisor->least_risk, fmax(risk, 0));
    }
}

/* Of the losses seen; never 0. */
static double loss_spread(const struct advisor *advisor)
{
    return fmax(advisor->loss.spread, 1e-12);
}

double advisor_negligible(const struct advisor *advisor)
{
    return 0.005 * loss_spread(advisor);
}

double advisor_rate(const struct advisor *advisor, const struct setting *setting, double tolerated)
{
    double risk = advisor->has_failures ? model_mean(&advisor->risk, setting) : 0;
    return model_mean(&advisor->loss, setting) +
           RISK_WEIGHT * loss_spread(advisor) * fmax(risk - advisor->least_risk - tolerated, 0);
}

/* Settings that differ from `setting` in that parameter, evenly over its range. Returns how many.
 */
static size_t along_axis(const struct space *space, const struct setting *setting, size_t at,
                         struct setting *out)
{
    size_t count = space->parameters[at].listed.count;
    count = count ? count : AXIS_POINTS;
    for (size_t i = 0; i < count; i++) {
        out[i] = *setting;
        space_move(space, &out[i], at, (double)i / (double)(count - 1));
    }
    return count;
}

struct setting advisor_simplify(const struct advisor *advisor, struct setting setting,
                                double tolerated, double allowance)
{
    double limit = advisor_rate(advisor, &setting, tolerated) + allowance;
    for (size_t at = 0; at < advisor->space->count; at++) {
        struct setting plainer = setting;
        setting_copy_value(&plainer, &advisor->space->start, at);
        if (advisor_rate(advisor, &plainer, tolerated) <= limit)
            setting = plainer;
    }
    return setting;
}

struct setting advisor_improve(const struct advisor *advisor, struct setting best, double tolerated)
{
    const struct space *space = advisor->space;
    double least = advisor_rate(advisor, &best, tolerated);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t at = 0; at < space->count; at++) {
            struct setting tries[LISTED_MAX];
            size_t count = 0;
            if (space->parameters[at].listed.count)
                count = along_axis(space, &best, at, tries);
            else
                for (; count < 4; count++) {
                    double stride = 0.2 * pow(0.7, sweep) / (count < 2 ? 1 : 4);
                    tries[count] = best;
                    space_move(space, &tries[count], at,
                               best.shares[at] + (count % 2 ? stride : -stride));
                }
            for (size_t i = 0; i < count; i++) {
                double rating = advisor_rate(advisor, &tries[i], tolerated);
                if (rating < least)
                    least = rating, best = tries[i];
            }
        }
    }
    return advisor_simplify(advisor, best, tolerated, advisor_negligible(advisor));
}

static bool holds(const struct space *space, const struct setting *settings, size_t count,
                  const struct setting *setting)
{
    while (count > 0 && !space_same(space, &settings[count - 1], setting))
        count--;
    return count > 0;
}

bool lineup_has(const struct lineup *lineup, const struct space *space,
                const struct setting *setting)
{
    return holds(space, lineup->settings, lineup->count, setting);
}

void lineup_add(struct lineup *lineup, const struct space *space, const struct setting *setting)
{
    if (!lineup_has(lineup, space, setting))
        lineup->settings[lineup->count++] = *setting;
}

/* A Latin hypercube. */
void advisor_scatter(struct advisor *advisor, double reach, struct lineup *lineup, size_t size)
{
    const struct space *space = advisor->space;
    struct setting drawn[ROUND_SETTINGS_MAX] = {0};
    size_t wanted = size - lineup->count;
    for (size_t at = 0; at < space->count; at++) {
        double width = space->parameters[at].listed.count ? 1 : reach;
        for (size_t i = 0; i < wanted; i++) {
            size_t place = random_below(&advisor->random, (uint32_t)i + 1);
            double share = ((double)i + uniform(advisor)) / (double)wanted;
            setting_copy_value(&drawn[i], &drawn[place], at);
            space_move(space, &drawn[place], at,
                       space->start.shares[at] * (1 - width) + share * width);
        }
    }
    for (size_t i = 0; i < wanted; i++)
        lineup_add(lineup, space, &drawn[i]);
}

/* Changes some of the parameters or all, by little or by much. */
static struct setting vary(struct advisor *advisor, struct setting setting)
{
    const struct space *space = advisor->space;
    double stride = 0.6 * pow(0.3, uniform(advisor)), chance = uniform(advisor);
    size_t surely = random_below(&advisor->random, (uint32_t)space->count);
    for (size_t at = 0; at < space->count; at++) {
        const struct parameter *parameter = &space->parameters[at];
        if (at != surely && uniform(advisor) > chance)
            continue;
        double least = parameter->is_whole ? 0.6 / (parameter->high - parameter->low + 1) : 0;
        space_move(space, &setting, at,
                   parameter->is_unordered
                       ? uniform(advisor)
                       : setting.shares[at] + fmax(stride, least) * normal(advisor));
    }
    return setting;
}

static size_t draw_candidates(struct advisor *advisor, const struct setting *best,
                              struct setting *candidates)
{
    const struct space *space = advisor->space;
    size_t count = 0;
    for (size_t i = 0; i < CANDIDATES; i++) {
        candidates[count] = vary(advisor, *best);
        for (size_t at = 0; i % 6 == 0 && at < space->count; at++)
            space_move(space, &candidates[count], at, uniform(advisor));
        count += !holds(space, candidates, count, &candidates[count]);
    }
    return count;
}

/* Thompson sampling: each pick is the best candidate under one draw from the model. */
void advisor_suggest(struct advisor *advisor, const struct setting *best, struct lineup *lineup,
                     size_t size)
{
    struct setting *candidates = must_calloc(CANDIDATES, sizeof *candidates);
    size_t count = draw_candidates(advisor, best, candidates);
    double *factor = model_covariance(&advisor->loss, candidates, count);
    matrix_factor(factor, count, 1e-8 * pow(loss_spread(advisor), 2));
    double ratings[CANDIDATES], luck[CANDIDATES], doubt = DOUBT;
    for (size_t i = 0; i < count; i++)
        ratings[i] = advisor_rate(advisor, &candidates[i], RISK_BOLD);
    for (size_t picks = 0; picks < count && lineup->count < size; picks++) {
        size_t pick = 0;
        double least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            luck[i] = doubt * normal(advisor);
            double drawn = ratings[i] + dot(factor + i * count, luck, i + 1);
            if (drawn < least)
                least = drawn, pick = i;
        }
        ratings[pick] = INFINITY;
        lineup_add(lineup, advisor->space, &candidates[pick]);
    }
    free(factor);
    free(candidates);
}

/* The greatest rise along that parameter that exceeds so many standard errors. */
static double sure_rise(const struct model *model, const struct setting *setting, size_t parameter,
                        double errors)
{
    struct setting points[1 + LISTED_MAX] = {*setting};
    size_t count = 1 + along_axis(model->space, setting, parameter, points + 1);
    double *matrix = model_covariance(model, points, count), most = 0;
    for (size_t i = 1; i < count; i++) {
        double rise = model_mean(model, &points[i]) - model_mean(model, setting);
        double variance = matrix[0] + matrix[i * count + i] - 2 * matrix[i * count];
        /* Where there is no noise, the model's own small errors would seem sure. */
        if (rise > errors * sqrt(fmax(variance, 0)) + 0.1 * model->spread)
            most = fmax(most, rise);
    }
    free(matrix);
    return most;
}

double advisor_sure_rise(const struct advisor *advisor, const struct setting *setting,
                         size_t parameter)
{
    return sure_rise(&advisor->loss, setting, parameter, 3.5);
}

/* The search keeps away from failures, so it never gets as sure of them. */
bool advisor_sees_failures(const struct advisor *advisor, const struct setting *setting,
                           size_t parameter)
{
    return advisor->has_failures && sure_rise(&advisor->risk, setting, parameter, 2) > RISK_BOLD;
}

void advisor_free(struct advisor *advisor)
{
    model_free(&advisor->loss);
    model_free(&advisor->risk);
}
