#include "run/run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "pool/pool.h"
#include "report/report.h"

struct flight {
    size_t place;
    struct scenario_case item;
};

struct schedule {
    const struct run *run;
    struct pool *pool;
    size_t next, end;       /* places */
    struct flight *flights; /* the submitted cases, in order */
    size_t flight_count;
};

static void submit(struct schedule *schedule, size_t place)
{
    const struct run *run = schedule->run;
    const struct scenario *scenario = run->plan.scenario;
    struct scenario_case item = scenario_case_at(scenario, run->selection->indices[place]);
    if (run->reference_costs && !isnan(run->reference_costs[place])) {
        item.has_reference_cost = true;
        item.reference_cost = run->reference_costs[place];
    }
    struct buffer transcript = {0};
    if (run->transcripts)
        buffer_printf(&transcript, "%s/%s.interaction", run->transcripts, item.id);
    bool with_reference =
        scenario->reference.words && !run->reference_costs && !item.has_reference_cost;
    pool_submit(schedule->pool, &(struct job){.ticket = place,
                                              .with_reference = with_reference,
                                              .setup = item.setup,
                                              .transcript = transcript.data});
    buffer_free(&transcript);
    schedule->flights =
        must_realloc(schedule->flights, schedule->flight_count + 1, sizeof(struct flight));
    schedule->flights[schedule->flight_count++] = (struct flight){place, item};
}

static void fill_queue(struct schedule *schedule)
{
    const struct run *run = schedule->run;
    for (; schedule->next < schedule->end; schedule->next++) {
        if (result_store_has(run->store, schedule->next))
            continue;
        /* A case that waits in the queue would start even after a failure. */
        if (run->fail_fast ? schedule->flight_count >= (size_t)run->jobs
                           : !pool_wants_job(schedule->pool))
            return;
        submit(schedule, schedule->next);
    }
}

static bool record(struct schedule *schedule, const struct result *result, struct error *error)
{
    const struct run *run = schedule->run;
    struct flight *flight = schedule->flights;
    while (flight->place != result->ticket)
        flight++;
    if (result->has_reference_cost) {
        flight->item.has_reference_cost = true;
        flight->item.reference_cost = result->reference_cost;
    }
    json_t *item = report_case(run->plan.scenario, &flight->item, &result->outcome);
    bool added = result_store_add(run->store, flight->place, item,
                                  buffer_span(&result->outcome.moves), error);
    json_decref(item);
    if (run->fail_fast && result->outcome.facts.reason != REASON_NONE)
        schedule->end = MIN(schedule->end, flight->place + 1);

    scenario_case_free(&flight->item);
    schedule->flight_count--;
    memmove(flight, flight + 1,
            (schedule->flights + schedule->flight_count - flight) * sizeof *flight);
    return added;
}

static bool play_all(struct schedule *schedule, struct error *error)
{
    for (;;) {
        fill_queue(schedule);
        if (schedule->flight_count == 0 || schedule->flights[0].place >= schedule->end)
            return true;
        struct result *result;
        enum pool_event event = pool_next(schedule->pool, &result, error);
        if (event == POOL_STOPPED || (event == POOL_RESULT && !record(schedule, result, error)))
            return false;
        if (event == POOL_TICK)
            schedule->run->on_tick(schedule->run->context);
    }
}

bool run_play(const struct run *run, struct error *error)
{
    struct schedule schedule = {.run = run, .end = run->selection->count};
    size_t failure = run->fail_fast ? result_store_next_failure(run->store, 0) : SIZE_MAX;
    if (failure != SIZE_MAX)
        schedule.end = failure + 1;
    size_t left = run->selection->count - result_store_count(run->store);
    if (left > 0 &&
        !(schedule.pool = pool_open(&run->plan, (int)MIN((size_t)run->jobs, left), error)))
        return false;
    bool played = left == 0 || play_all(&schedule, error);
    pool_close(schedule.pool);
    for (size_t i = 0; i < schedule.flight_count; i++)
        scenario_case_free(&schedule.flights[i].item);
    free(schedule.flights);
    if (played)
        result_store_truncate(run->store, schedule.end);
    return played;
}
