#include "stats/standings.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

/* The earlier runner of the two is the duel's baseline. */
static struct pairs *duel(const struct standings *standings, size_t one, size_t other)
{
    size_t later = MAX(one, other);
    return &standings->duels[later * (later - 1) / 2 + MIN(one, other)];
}

struct standings standings_new(size_t count, struct method method)
{
    method.any_time = method.more_to_come = true;
    method.comparisons = count * (count - 1) / 2;
    struct standings standings = {
        .method = method,
        .runners = must_calloc(count, sizeof(struct runner)),
        .count = count,
        .running = count,
        .duels = must_calloc(method.comparisons, sizeof(struct pairs)),
    };
    for (size_t i = 0; i < count; i++)
        standings.runners[i] = (struct runner){.running = true, .beaten_by = NO_RUNNER};
    return standings;
}

void standings_free(struct standings *standings)
{
    free(standings->runners);
    free(standings->duels);
}

static bool beats(const struct standings *standings, size_t one, size_t other)
{
    enum rating rating = finding_of(duel(standings, one, other), &standings->method).rating;
    return rating == (one > other ? RATED_BETTER : RATED_WORSE);
}

static void stop_if_beaten(struct standings *standings, size_t index)
{
    struct runner *runner = &standings->runners[index];
    size_t defeats = 0;
    runner->beaten_by = NO_RUNNER;
    for (size_t rival = 0; rival < standings->count; rival++) {
        if (rival != index && standings->runners[rival].running && beats(standings, rival, index)) {
            runner->beaten_by = rival;
            defeats++;
        }
    }
    if (defeats > 0 && (index != 0 || defeats == standings->running - 1)) {
        runner->running = false;
        standings->running--;
    }
}

/* One at a time, so that a circle of defeats leaves somebody; the baseline last, since its rule
 * depends on who else is left. */
static void stop_the_beaten(struct standings *standings)
{
    for (size_t i = standings->count; i-- > 0;) {
        if (standings->runners[i].running)
            stop_if_beaten(standings, i);
    }
}

void standings_add(struct standings *standings, const struct sample *samples)
{
    standings->cases++;
    for (size_t i = 0; i < standings->count; i++) {
        struct runner *runner = &standings->runners[i];
        if (!runner->running)
            continue;
        runner->cases++;
        runner->failed += !samples[i].passed;
        runner->valued += samples[i].has_value;
        runner->total += samples[i].has_value ? samples[i].value : 0;
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (standings->runners[earlier].running)
                pairs_add(duel(standings, earlier, i), samples[earlier], samples[i]);
        }
    }
    stop_the_beaten(standings);
}

void standings_close(struct standings *standings)
{
    standings->method.more_to_come = false;
    stop_the_beaten(standings);
}

size_t standings_winner(const struct standings *standings)
{
    for (size_t i = 0; standings->running == 1 && i < standings->count; i++) {
        if (standings->runners[i].running)
            return i;
    }
    return NO_RUNNER;
}

static bool is_ahead(const struct standings *standings, size_t one, size_t other)
{
    bool running = standings->runners[one].running;
    if (running != standings->runners[other].running)
        return running;
    const struct pairs *pairs = duel(standings, one, other);
    long double later_lead = pairs->newly_passing - pairs->newly_failing;
    if (later_lead == 0)
        later_lead = standings->method.maximize ? pairs->change_total : -pairs->change_total;
    return one > other ? later_lead > 0 : later_lead < 0;
}

/* By insertion: duels are on different cases and need not be transitive, which qsort requires. */
void standings_rank(const struct standings *standings, size_t *order)
{
    for (size_t i = 0; i < standings->count; i++) {
        size_t place = i;
        for (; place > 0 && is_ahead(standings, i, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
}

double standings_cases_wanted(const struct standings *standings, size_t leader)
{
    double most = 0;
    for (size_t i = 0; i < standings->count; i++) {
        if (i != leader && standings->runners[i].running)
            most = fmax(most, finding_cases_wanted(duel(standings, leader, i), &standings->method));
    }
    return most;
}
