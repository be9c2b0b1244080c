#include "tune/search.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

enum {
    FINALISTS = 6
};

#define FINAL_SHARE 0.06 /* of the budget */
#define NEAR_REACH 0.6   /* of each range, in the second round */

size_t search_least_budget(const struct space *space)
{
    return 30 + 10 * space->count;
}

static size_t trial_of(struct search *search, const struct setting *setting)
{
    size_t at = 0;
    while (at < search->trial_count &&
           !space_same(search->advisor.space, &search->trials[at].setting, setting))
        at++;
    if (at == search->trial_count)
        search->trials[search->trial_count++].setting = *setting;
    return at;
}

/* Queues the lane's next step; false if its round is over. */
static bool queue_step(struct search *search, struct lane lane)
{
    lane.step = (struct step){.first_case = lane.first_case + lane.round.cases,
                              .cases = round_next_step(&lane.round)};
    for (size_t i = 0; i < lane.round.count; i++) {
        if (lane.round.runners[i].running)
            lane.step.trials[lane.step.count++] = lane.round.runners[i].trial;
    }
    if (lane.step.cases > 0)
        search->lanes[search->lane_count++] = lane;
    return lane.step.cases > 0;
}

static void start_round(struct search *search, const struct lineup *lineup, size_t budget)
{
    struct lane lane = {.first_case = search->next_case, .round.count = lineup->count};
    for (size_t i = 0; i < lineup->count; i++)
        lane.round.runners[i].trial = trial_of(search, &lineup->settings[i]);
    lane.round.cases_planned = MIN(budget / MAX(lineup->count, 1), search->round_cases_max);
    lane.round.keeps_laggards =
        search->rounds_started == search->rounds && search->advisor.has_failures;
    search->promised += lane.round.cases_planned * lineup->count;
    search->next_case += lane.round.cases_planned;
    search->rounds_started++;
    round_start(&lane.round);
    queue_step(search, lane);
}

static size_t final_budget(const struct search *search)
{
    return MAX((size_t)((double)search->budget * FINAL_SHARE), 2 * (size_t)FINALISTS);
}

static void start_search_round(struct search *search)
{
    struct advisor *advisor = &search->advisor;
    struct lineup lineup = {0};
    struct setting best = search->trials[search->best].setting;
    if (advisor->loss.observations.count + advisor->has_failures > 0 &&
        search->trials[search->best].cases > search->trials[search->best].failed) {
        best = advisor_improve(advisor, best, RISK_BOLD);
        lineup_add(&lineup, advisor->space, &best);
        advisor_suggest(advisor, &best, &lineup, search->round_size);
    } else {
        /* A start that its user chose is probably near good settings. */
        bool is_near = search->rounds_started == 1;
        if (search->rounds_started < SEARCH_LANES)
            lineup_add(&lineup, advisor->space, &advisor->space->start);
        advisor_scatter(advisor, is_near ? NEAR_REACH : 1, &lineup, search->round_size);
    }
    /* What the earlier rounds saved goes to the later ones. */
    start_round(search, &lineup,
                (search->budget - final_budget(search) - search->promised) /
                    (search->rounds - search->rounds_started));
}

/* The best-rated setting that was played, of those that the lineup lacks; the start if none is. */
static size_t best_trial(const struct search *search, const struct lineup *taken)
{
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < search->trial_count; i++) {
        const struct trial *trial = &search->trials[i];
        double rating = advisor_rate(&search->advisor, &trial->setting, RISK_BOLD);
        /* Failures outweigh any loss, which is only a logarithm. */
        rating +=
            trial->lost_by_failures ? 1e6 * (1 + (double)trial->failed / (double)trial->cases) : 0;
        if (trial->cases > 0 && rating < least &&
            !lineup_has(taken, search->advisor.space, &trial->setting))
            least = rating, best = i;
    }
    return best;
}

/* The model's own picks are new, and may fail; the best that were played stand behind them. */
static void start_final(struct search *search)
{
    const struct advisor *advisor = &search->advisor;
    const struct setting *best = &search->trials[search->best].setting;
    struct lineup lineup = {0};
    struct setting safe = advisor_improve(advisor, *best, RISK_SAFE);
    struct setting bold = advisor_improve(advisor, *best, RISK_BOLD);
    struct setting plain =
        advisor_simplify(advisor, safe, RISK_SAFE, 20 * advisor_negligible(advisor));
    lineup_add(&lineup, advisor->space, &plain);
    lineup_add(&lineup, advisor->space, &safe);
    lineup_add(&lineup, advisor->space, &bold);
    for (size_t i = lineup.count; i < FINALISTS; i++)
        lineup_add(&lineup, advisor->space, &search->trials[best_trial(search, &lineup)].setting);
    start_round(search, &lineup, search->budget - search->promised);
}

/* The earlier finalists are plainer, so they win a tie, be it in the model or in the race. */
static void pick_winner(struct search *search, const struct round *final)
{
    double least = INFINITY, raced = NAN;
    for (size_t i = 0; i < final->count; i++) {
        const struct runner *runner = &final->runners[i];
        double loss = model_mean(&search->advisor.loss, &search->trials[runner->trial].setting);
        if (runner->running && loss < least - advisor_negligible(&search->advisor) &&
            runner->loss != raced) {
            least = loss;
            raced = runner->loss;
            search->best = runner->trial;
        }
    }
}

static void finish_round(struct search *search, struct round *round)
{
    for (size_t i = 0; i < round->count; i++) {
        const struct runner *runner = &round->runners[i];
        struct trial *trial = &search->trials[runner->trial];
        trial->lost_by_failures |= runner->lost_by_failures;
        search->promised -= round->cases_planned - runner->cases;
        advisor_observe(&search->advisor, &trial->setting, search->rounds_finished, runner);
    }
    advisor_learn(&search->advisor);
    search->best = best_trial(search, &(struct lineup){0});
    if (search->rounds_finished == search->rounds)
        pick_winner(search, round);
    search->milestones[search->rounds_finished++] =
        (struct milestone){search->played, search->best};
    round_free(round);
    if (search->rounds_started < search->rounds)
        start_search_round(search);
    else if (search->rounds_finished == search->rounds)
        start_final(search);
}

void search_start(struct search *search, const struct space *space, bool maximize, size_t budget,
                  size_t distinct_cases, uint64_t seed)
{
    /* Fitting the model takes the cube of the number of observations. */
    size_t observations = MIN(budget / 4, 160 + 10 * space->count);
    size_t round_size = MAX(observations / 20, 6);
    size_t rounds = MAX(observations / round_size, SEARCH_LANES + 1);
    *search = (struct search){
        .advisor = advisor_new(space, seed),
        .scale.maximize = maximize,
        .trials_max = rounds * round_size + FINALISTS,
        .milestones = must_calloc(rounds + 1, sizeof(struct milestone)),
        .budget = budget,
        .round_size = round_size,
        .round_cases_max = distinct_cases,
        .rounds = rounds,
    };
    search->trials = must_calloc(search->trials_max, sizeof *search->trials);
    trial_of(search, &space->start);
    while (search->lane_count < SEARCH_LANES)
        start_search_round(search);
}

bool search_next_step(struct search *search, struct step *step)
{
    if (search->lanes_given == search->lane_count)
        return false;
    *step = search->lanes[search->lanes_given++].step;
    return true;
}

static void count_sample(struct search *search, struct trial *trial, struct sample sample)
{
    if (trial->cases++ == 0)
        trial->first_played = search->played;
    search->played++;
    trial->failed += !sample.passed;
    trial->valued += !isnan(sample.value);
    trial->total += isnan(sample.value) ? 0 : sample.value;
}

void search_add_step(struct search *search, const struct sample *samples)
{
    struct lane lane = search->lanes[0];
    memmove(search->lanes, search->lanes + 1, --search->lane_count * sizeof lane);
    search->lanes_given--;
    for (size_t i = 0; i < lane.step.count * lane.step.cases; i++)
        count_sample(search, &search->trials[lane.step.trials[i / lane.step.cases]], samples[i]);
    round_add_step(&lane.round, samples, lane.step.cases, &search->scale);
    if (search->rounds_finished == 0 && round_leader(&lane.round))
        search->best = round_leader(&lane.round)->trial;
    if (!queue_step(search, lane))
        finish_round(search, &lane.round);
}

size_t search_expected_plays(const struct search *search)
{
    size_t rounds_left = search->rounds + 1 - search->rounds_started;
    double most = (double)search->promised +
                  (double)(rounds_left * search->round_size) * (double)search->round_cases_max;
    return (size_t)fmin(most, (double)search->budget);
}

bool search_is_over(const struct search *search)
{
    return search->lane_count == 0;
}

void search_free(struct search *search)
{
    for (size_t i = 0; i < search->lane_count; i++)
        round_free(&search->lanes[i].round);
    advisor_free(&search->advisor);
    free(search->trials);
    free(search->milestones);
}
