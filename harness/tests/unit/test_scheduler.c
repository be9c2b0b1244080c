/* With real workers: this program serves as one, as fogtrap does. */
#include "playing.h"
#include "pool/scheduler.h"
#include "pool/worker.h"

enum {
    JOBS = 60
};

static struct scenario scenario;
static struct command quick, slow;
static size_t made;

/* Job 0 is slow, and so is every job from 2 on that `context` asks for. */
static bool make_job(void *context, struct job *job)
{
    if (made == JOBS)
        return false;
    job->tag = made++;
    job->solver = job->tag == 0 || (context && job->tag >= 2 && job->tag < 6) ? &slow : &quick;
    job->item = scenario_case_at(&scenario, 0);
    return true;
}

static struct scheduler *open_scheduler(bool in_order, void *context)
{
    static const struct manifest nothing;
    struct error error;
    made = 0;
    struct schedule schedule = {.pool = {.scenario = &scenario, .workers = 2},
                                .manifest = &nothing,
                                .in_order = in_order,
                                .make_job = make_job,
                                .context = context};
    struct scheduler *scheduler = scheduler_open(&schedule, &error);
    assert_non_null(scheduler);
    return scheduler;
}

static size_t next_tag(struct scheduler *scheduler)
{
    struct error error;
    const struct job *job = scheduler_next(scheduler, &error);
    assert_non_null(job);
    /* Each job has played its own command. */
    assert_int_equal(job->outcome.facts.reason,
                     job->solver == &slow ? REASON_EXIT_CODE : REASON_EARLY_EXIT);
    return job->tag;
}

static void every_job_comes_back_once_and_the_quick_ones_first(void **state)
{
    (void)state;
    struct scheduler *scheduler = open_scheduler(false, NULL);
    uint64_t seen = UINT64_C(1) << next_tag(scheduler);
    assert_int_not_equal(seen, 1);
    for (size_t i = 1; i < JOBS; i++)
        seen ^= UINT64_C(1) << next_tag(scheduler);
    assert_int_equal(seen, (UINT64_C(1) << JOBS) - 1);
    assert_int_equal(scheduler_pending(scheduler), 0);
    scheduler_close(scheduler);
}

static void order_is_kept_while_workers_play_ahead(void **state)
{
    (void)state;
    struct scheduler *scheduler = open_scheduler(true, NULL);
    assert_int_equal(next_tag(scheduler), 0);
    assert_true(made > 8);
    for (size_t i = 1; i < JOBS; i++)
        assert_int_equal(next_tag(scheduler), i);
    scheduler_close(scheduler);
}

static void dropped_jobs_never_come_back(void **state)
{
    struct scheduler *scheduler = open_scheduler(true, state);
    assert_int_equal(next_tag(scheduler), 0);
    scheduler_drop(scheduler, &slow);
    assert_int_equal(next_tag(scheduler), 1);
    for (size_t i = 6; i < JOBS; i++)
        assert_int_equal(next_tag(scheduler), i);
    scheduler_close(scheduler);
}

int main(int count, char **arguments)
{
    struct error error;
    if (count == 4)
        return worker_main(arguments[2], arguments[3], &error);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_comes_back_once_and_the_quick_ones_first),
        cmocka_unit_test(order_is_kept_while_workers_play_ahead),
        cmocka_unit_test(dropped_jobs_never_come_back),
    };
    struct span text = span_of("{\"version\": 1, \"game\": \"cat\", \"groups\": [{\"name\": \"g\", "
                               "\"points\": 1, \"cases\": [{\"max_blocks\": 9}]}]}");
    bool ready = scenario_parse(&scenario, "s", "/", text, &(struct overrides){0}, &error) &&
                 command_parse(&quick, "true", &error) &&
                 command_parse(&slow, "sh -c 'sleep 1; exit 1'", &error);
    return ready ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
