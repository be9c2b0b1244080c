#include "tune/round.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

enum {
    FIRST_STEP = 4,
    STEP_MAX = 256,
    POOLED_CASES = 20, /* a setting's own noise counts for half once it has played this many */
};

#define DROP_ERRORS 3 /* standard errors behind the leader */

/* How far above a round's least loss, noise apart, an overshoot starts. */
#define LEAST_ROOM 0.2
#define MOST_ROOM 0.7

static double loss_of(const struct loss_scale *scale, double mean)
{
    return asinh(mean / scale->unit) * (scale->maximize ? -1 : 1);
}

double loss_to_mean(const struct loss_scale *scale, double loss)
{
    return scale->unit * sinh(scale->maximize ? -loss : loss);
}

static int by_size(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

/* Reorders them. NAN if there are none. */
static double median(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, by_size);
    return count ? (numbers[count / 2] + numbers[(count - 1) / 2]) / 2 : NAN;
}

void round_start(struct round *round)
{
    for (size_t i = 0; i < round->count; i++) {
        round->runners[i].running = true;
        round->runners[i].values = must_calloc(round->cases_planned, sizeof(double));
    }
}

static void record(struct round *round, const struct sample *samples, size_t cases)
{
    for (size_t at = 0; at < cases; at++, round->cases++) {
        bool failed[ROUND_SETTINGS_MAX] = {0}, one_passed = false;
        for (size_t i = 0, row = 0; i < round->count; i++) {
            struct runner *runner = &round->runners[i];
            if (!runner->running)
                continue;
            struct sample sample = samples[row++ * cases + at];
            runner->values[runner->cases++] = sample.passed ? sample.value : NAN;
            runner->failed += failed[i] = !sample.passed;
            one_passed |= sample.passed;
        }
        for (size_t i = 0; one_passed && i < round->count; i++)
            round->runners[i].failed_alone += failed[i];
    }
}

/* Where every setting fails now and then, a few more failures are luck. */
static void drop_failing(struct round *round)
{
    double least = INFINITY;
    for (size_t i = 0; i < round->count; i++) {
        if (round->runners[i].running)
            least = fmin(least, (double)round->runners[i].failed_alone);
    }
    for (struct runner *runner = round->runners; runner < round->runners + round->count; runner++) {
        if (runner->running && (runner->failed == runner->cases ||
                                (double)runner->failed_alone > least + DROP_ERRORS * sqrt(least))) {
            runner->running = false;
            runner->lost_by_failures = true;
        }
    }
}

/* What a case usually costs: the median of the running settings. The caller frees the list. */
static double *usual_values(const struct round *round)
{
    double *usual = must_calloc(round->cases, sizeof *usual);
    for (size_t at = 0; at < round->cases; at++) {
        double values[ROUND_SETTINGS_MAX];
        size_t count = 0;
        for (size_t i = 0; i < round->count; i++) {
            if (round->runners[i].running && !isnan(round->runners[i].values[at]))
                values[count++] = round->runners[i].values[at];
        }
        usual[at] = median(values, count);
    }
    return usual;
}

/* Of the values, over the cases where `other` has one too. */
static double paired_mean(const double *values, const double *other, size_t cases, double *count)
{
    double total = *count = 0;
    for (size_t at = 0; at < cases; at++) {
        if (!isnan(values[at] + other[at]))
            total += values[at], ++*count;
    }
    return total / *count;
}

static void choose_unit(const struct round *round, struct loss_scale *scale)
{
    double *sizes = must_calloc(round->count * round->cases, sizeof *sizes);
    size_t count = 0;
    for (size_t i = 0; i < round->count; i++) {
        for (size_t at = 0; at < round->runners[i].cases; at++) {
            if (fabs(round->runners[i].values[at]) > 0)
                sizes[count++] = fabs(round->runners[i].values[at]);
        }
    }
    scale->unit = count ? median(sizes, count) / 4 : 0;
    free(sizes);
}

static void measure(struct round *round, const struct loss_scale *scale)
{
    double *usual = usual_values(round), valued;
    double level = loss_of(scale, paired_mean(usual, usual, round->cases, &valued));
    double counts[ROUND_SETTINGS_MAX], squares[ROUND_SETTINGS_MAX] = {0};
    double all_squares = 0, freedom = 0;
    for (size_t i = 0; i < round->count; i++) {
        struct runner *runner = &round->runners[i];
        double own = paired_mean(runner->values, usual, runner->cases, &counts[i]);
        double others = paired_mean(usual, runner->values, runner->cases, &counts[i]);
        runner->loss = level + loss_of(scale, own) - loss_of(scale, others);
        for (size_t at = 0; at < runner->cases; at++) {
            double miss = (runner->values[at] - own) / hypot(own, scale->unit) -
                          (usual[at] - others) / hypot(others, scale->unit);
            squares[i] += isnan(miss) ? 0 : miss * miss;
        }
        all_squares += squares[i];
        freedom += fmax(counts[i] - 1, 0);
    }
    /* Each case's usual value was taken from these same values. */
    double pooled = all_squares / fmax(freedom - fmax(valued - 1, 0), 1);
    for (size_t i = 0; i < round->count; i++)
        round->runners[i].variance =
            (squares[i] + POOLED_CASES * pooled) / (counts[i] - 1 + POOLED_CASES) / counts[i];
    free(usual);
}

/* A smooth model would bend everywhere to fit one cliff, so it is told only that a cliff is bad. */
static void find_overshoots(struct round *round, const struct runner *leader)
{
    double losses[ROUND_SETTINGS_MAX];
    size_t count = 0;
    for (size_t i = 0; i < round->count; i++) {
        if (!isnan(round->runners[i].loss))
            losses[count++] = round->runners[i].loss;
    }
    if (count < 4)
        return;
    qsort(losses, count, sizeof *losses, by_size);
    double room = fmin(fmax(3 * (losses[count / 3] - losses[0]), LEAST_ROOM), MOST_ROOM) +
                  2 * sqrt(leader->variance);
    for (size_t i = 0; i < round->count; i++)
        round->runners[i].overshoot = fmax(round->runners[i].loss - losses[0] - room, 0);
}

const struct runner *round_leader(const struct round *round)
{
    const struct runner *leader = NULL;
    for (const struct runner *runner = round->runners; runner < round->runners + round->count;
         runner++) {
        if (runner->running && (!leader || isnan(leader->loss) || runner->loss < leader->loss))
            leader = runner;
    }
    return leader;
}

void round_add_step(struct round *round, const struct sample *samples, size_t cases,
                    struct loss_scale *scale)
{
    record(round, samples, cases);
    drop_failing(round);
    if (scale->unit == 0)
        choose_unit(round, scale);
    measure(round, scale);
    const struct runner *leader = round_leader(round);
    if (!leader)
        return;
    find_overshoots(round, leader);
    for (struct runner *runner = round->runners; runner < round->runners + round->count; runner++) {
        if (runner->running && round->cases >= FIRST_STEP && !round->keeps_laggards &&
            runner->loss - leader->loss > DROP_ERRORS * sqrt(runner->variance + leader->variance))
            runner->running = false;
    }
}

size_t round_next_step(const struct round *round)
{
    size_t running = 0, left = round->cases_planned - round->cases;
    for (size_t i = 0; i < round->count; i++)
        running += round->runners[i].running;
    size_t cases = MIN(MAX(round->cases, FIRST_STEP), STEP_MAX);
    return running < 2 && round->cases > 0 ? 0 : left < cases + FIRST_STEP ? left : cases;
}

void round_free(struct round *round)
{
    for (size_t i = 0; i < round->count; i++)
        free(round->runners[i].values);
    *round = (struct round){0};
}
