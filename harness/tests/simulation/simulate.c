/* Measures the error rates of the statistics in stats/ on real solvers' costs. A trial draws cases,
 * with replacement, from two reports of one scenario; so the truth is known: it is the ratio over
 * the whole reports. Everything is seeded. The script `run` beside this file shows the calls. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/random.h"
#include "report/report_reader.h"
#include "stats/standings.h"

enum {
    TRIALS = 1000,
    RACE_CASES = 20000,
    POWER_WANTED = 900, /* trials */
};

static const struct method once = {.comparisons = 1};

struct costs {
    double *values;
    size_t count;
    double total;
};

struct source {
    struct costs baseline, variant;
    struct random random;
    bool equal;  /* toss which side gets which cost, so that the truth is exactly 1 */
    double rise; /* in percent, of every cost of the variant */
};

static struct costs read_costs(const char *path)
{
    struct error error;
    struct costs costs = {0};
    struct report_reader *reader = report_open(path, &error);
    bool read = reader != NULL;
    for (const struct case_result *item;
         read && (read = report_next(reader, &item, &error)) && item;) {
        costs.values = must_realloc(costs.values, costs.count + 1, sizeof(double));
        costs.total += costs.values[costs.count++] = item->cost;
        read = item->cost > 0 || fail_input(&error, "%s: a case failed", path);
    }
    if (!read) {
        fprintf(stderr, "simulate: %s\n", error.text);
        exit(error.status);
    }
    report_close(reader);
    return costs;
}

static void draw(struct source *source, struct sample samples[2])
{
    size_t place = random_below(&source->random, (uint32_t)source->baseline.count);
    size_t side = source->equal ? random_below(&source->random, 2) : 0;
    samples[side] = (struct sample){source->baseline.values[place], true};
    samples[!side] = (struct sample){source->variant.values[place], true};
    samples[1].value *= 1 + source->rise / 100;
}

static double truth_of(const struct source *source)
{
    double ratio = source->equal ? 1 : source->variant.total / source->baseline.total;
    return ratio * (1 + source->rise / 100);
}

struct rates {
    int gate_failed, covered;
};

static struct rates try_gates(struct source source, int cases)
{
    struct rates rates = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        struct pairs pairs = {0};
        for (int i = 0; i < cases; i++) {
            struct sample samples[2];
            draw(&source, samples);
            pairs_add(&pairs, samples[0], samples[1]);
        }
        struct estimate estimate = estimate_of(&pairs, &once);
        rates.gate_failed += estimate_tolerance(&estimate, &once, 0) == TOLERANCE_EXCEEDED;
        rates.covered += estimate.low <= truth_of(&source) && truth_of(&source) <= estimate.high;
    }
    return rates;
}

static int by_size(const void *one, const void *other)
{
    return *(const int *)one - *(const int *)other;
}

static void try_races(struct source source)
{
    int lengths[TRIALS], wins[2] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        struct standings standings = standings_new(2, once);
        while (standings.running > 1 && standings.cases < RACE_CASES) {
            struct sample samples[2];
            draw(&source, samples);
            standings_add(&standings, samples);
        }
        standings_close(&standings);
        if (standings_winner(&standings) != NO_ENTRANT)
            wins[standings_winner(&standings)]++;
        lengths[trial] = (int)standings.cases;
        standings_free(&standings);
    }
    qsort(lengths, TRIALS, sizeof *lengths, by_size);
    printf("race: baseline_wins=%d variant_wins=%d median_cases=%d most_cases=%d\n", wins[0],
           wins[1], lengths[TRIALS / 2], lengths[TRIALS - 1]);
}

static void show_rates(struct source source)
{
    static const int sizes[] = {30, 100, 1000};
    printf("truth: ratio=%.4f\n", truth_of(&source));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct rates rates = try_gates(source, sizes[i]);
        printf("%d cases: gate_failed=%d covered=%d\n", sizes[i], rates.gate_failed, rates.covered);
    }
}

/* Each try draws the same cases, so the catches grow with the rise and it can be bisected. */
static double smallest_rise(struct source source, int cases)
{
    int missed = 0, caught = 4096; /* tenths of a percent */
    while (caught - missed > 1) {
        int middle = (missed + caught) / 2;
        source.rise = middle / 10.0;
        if (try_gates(source, cases).gate_failed >= POWER_WANTED)
            caught = middle;
        else
            missed = middle;
    }
    return caught / 10.0;
}

/* The variant's costs are first scaled to the baseline's total, so any two solvers will do. */
static void show_power(struct source source)
{
    static const int sizes[] = {30, 100, 300, 1000, 3000, 10000};
    for (size_t i = 0; i < source.variant.count; i++)
        source.variant.values[i] *= source.baseline.total / source.variant.total;
    source.rise = 10;
    printf("10%% rise, 1000 cases: gate_failed=%d\n", try_gates(source, 1000).gate_failed);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        printf("%d cases: smallest_rise=%.1f\n", sizes[i], smallest_rise(source, sizes[i]));
}

int main(int count, char **arguments)
{
    const char *mode = count == 4 ? arguments[1] : "";
    bool power = strcmp(mode, "power") == 0, unequal = strcmp(mode, "unequal") == 0;
    if (!power && !unequal && strcmp(mode, "equal") != 0) {
        fputs("usage: simulate equal|unequal|power BASELINE REPORT\n", stderr);
        return STATUS_BAD_INPUT;
    }
    struct source source = {.baseline = read_costs(arguments[2]),
                            .variant = read_costs(arguments[3]),
                            .random = random_stream(1, "simulate"),
                            .equal = !unequal};
    bool paired = source.baseline.count == source.variant.count && source.baseline.count > 0;
    if (!paired) {
        fputs("simulate: the reports must have the same cases\n", stderr);
    } else if (power) {
        show_power(source);
    } else {
        show_rates(source);
        try_races(source);
    }
    free(source.baseline.values);
    free(source.variant.values);
    return paired ? STATUS_OK : STATUS_BAD_INPUT;
}
