#include "compare/rounds.h"

#include <stdlib.h>

#include "base/memory.h"

/* Bounds the memory, and the wasted work, behind one slow case. */
#define ROUNDS_AHEAD_PER_JOB 32

#define NO_SOLVER SIZE_MAX

struct slot {
    struct round round;
    bool *pending;  /* by solver */
    size_t carrier; /* the solver whose job also plays the reference, or NO_SOLVER */
};

struct rounds {
    const struct plan *plan;
    const struct selection *selection;
    bool with_reference;
    struct pool *pool;
    bool *retired;
    struct slot *ring;
    size_t ring_size;
    size_t first, started; /* the ring holds the rounds from `first` up to `started` */
    bool first_is_lent;
};

/* The fractional part of place / the golden ratio. The places with a key under any bound lie
 * evenly, with gaps of at most three lengths. */
static uint32_t spread_key(uint32_t place)
{
    return place * UINT32_C(0x9e3779b9);
}

static int by_spread_key(const void *one, const void *other)
{
    uint32_t a = spread_key(*(const uint32_t *)one), b = spread_key(*(const uint32_t *)other);
    return (a > b) - (a < b);
}

struct rounds *rounds_open(const struct plan *plan, struct selection *selection, int jobs,
                           bool with_reference, struct error *error)
{
    struct pool *pool = pool_open(plan, jobs, error);
    if (!pool)
        return NULL;
    qsort(selection->indices, selection->count, sizeof *selection->indices, by_spread_key);
    size_t ring_size = (size_t)jobs * ROUNDS_AHEAD_PER_JOB;
    struct rounds *rounds = must_malloc(sizeof *rounds);
    *rounds = (struct rounds){
        .plan = plan,
        .selection = selection,
        .with_reference = with_reference && plan->scenario->reference.words,
        .pool = pool,
        .retired = must_calloc(plan->solver_count, sizeof(bool)),
        .ring = must_calloc(ring_size, sizeof(struct slot)),
        .ring_size = ring_size,
    };
    return rounds;
}

static struct slot *slot_of(const struct rounds *rounds, size_t number)
{
    return &rounds->ring[number % rounds->ring_size];
}

static void start_round(struct rounds *rounds)
{
    size_t number = rounds->started++, count = rounds->plan->solver_count;
    struct slot *slot = slot_of(rounds, number);
    *slot = (struct slot){
        .round.item = scenario_case_at(rounds->plan->scenario, rounds->selection->indices[number]),
        .round.outcomes = must_calloc(count, sizeof(struct outcome)),
        .pending = must_calloc(count, sizeof(bool)),
        .carrier = NO_SOLVER,
    };
    bool wants_reference = rounds->with_reference && !slot->round.item.has_reference_cost;

    /* They take turns to go first, so that no solver's CPU time has a core or a cache to thank. */
    for (size_t turn = 0; turn < count; turn++) {
        size_t solver = (number + turn) % count;
        if (rounds->retired[solver])
            continue;
        if (wants_reference && slot->carrier == NO_SOLVER)
            slot->carrier = solver;
        slot->pending[solver] = true;
        pool_submit(rounds->pool, &(struct job){.ticket = number * count + solver,
                                                .solver = solver,
                                                .with_reference = solver == slot->carrier,
                                                .setup = slot->round.item.setup});
    }
}

static void drop_first(struct rounds *rounds)
{
    struct slot *slot = slot_of(rounds, rounds->first++);
    for (size_t i = 0; i < rounds->plan->solver_count; i++)
        outcome_free(&slot->round.outcomes[i]);
    scenario_case_free(&slot->round.item);
    free(slot->round.outcomes);
    free(slot->pending);
}

static void file_result(struct rounds *rounds, const struct result *result)
{
    size_t number = result->ticket / rounds->plan->solver_count;
    size_t solver = result->ticket % rounds->plan->solver_count;
    if (number < rounds->first)
        return; /* a retired solver's, which nobody waited for */
    struct slot *slot = slot_of(rounds, number);
    slot->pending[solver] = false;
    slot->round.outcomes[solver].facts = result->outcome.facts;
    buffer_add(&slot->round.outcomes[solver].message, buffer_span(&result->outcome.message));
    if (solver == slot->carrier) {
        slot->round.item.has_reference_cost = result->has_reference_cost;
        slot->round.item.reference_cost = result->reference_cost;
    }
}

static bool counts(const struct rounds *rounds, const struct slot *slot, size_t solver)
{
    return !rounds->retired[solver] || solver == slot->carrier;
}

static bool is_whole(const struct rounds *rounds, const struct slot *slot)
{
    for (size_t i = 0; i < rounds->plan->solver_count; i++) {
        if (slot->pending[i] && counts(rounds, slot, i))
            return false;
    }
    return true;
}

static bool check_judged(const struct rounds *rounds, const struct slot *slot, struct error *error)
{
    for (size_t i = 0; i < rounds->plan->solver_count; i++) {
        const struct outcome *outcome = &slot->round.outcomes[i];
        if (counts(rounds, slot, i) && reason_verdict(outcome->facts.reason) == VERDICT_JE)
            return fail_harness(error, "%s is JE, which says nothing about the solvers: %s",
                                slot->round.item.id, buffer_text(&outcome->message));
    }
    return true;
}

enum pool_event rounds_next(struct rounds *rounds, const struct round **round, struct error *error)
{
    if (rounds->first_is_lent)
        drop_first(rounds);
    rounds->first_is_lent = false;
    const struct slot *slot = slot_of(rounds, rounds->first);
    for (;;) {
        while (rounds->started < rounds->selection->count &&
               rounds->started < rounds->first + rounds->ring_size &&
               (rounds->started == rounds->first || pool_wants_job(rounds->pool)))
            start_round(rounds);
        if (is_whole(rounds, slot))
            break;
        struct result *result;
        enum pool_event event = pool_next(rounds->pool, &result, error);
        if (event != POOL_RESULT)
            return event;
        file_result(rounds, result);
    }
    *round = &slot->round;
    rounds->first_is_lent = true;
    return check_judged(rounds, slot, error) ? POOL_RESULT : POOL_STOPPED;
}

void rounds_retire(struct rounds *rounds, size_t solver)
{
    rounds->retired[solver] = true;
}

void rounds_close(struct rounds *rounds)
{
    if (!rounds)
        return;
    pool_close(rounds->pool);
    while (rounds->first < rounds->started)
        drop_first(rounds);
    free(rounds->retired);
    free(rounds->ring);
    free(rounds);
}
