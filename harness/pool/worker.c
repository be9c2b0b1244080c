#include "pool/worker.h"

#include <fcntl.h>
#include <inttypes.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/json.h"
#include "match/match.h"
#include "os/cpus.h"
#include "os/files.h"
#include "pool/wire.h"

struct worker {
    struct supervisor supervisor;
    struct plan_copy copy;
    uint64_t *held;
    struct buffer packet;
};

static void play(struct worker *worker, struct match match)
{
    match.supervisor = &worker->supervisor;
    match.scenario = worker->copy.plan.scenario;
    (match.scenario->game ? match_play_built_in : match_play_external)(&match);
}

/* Returns false with the result blamed. */
static bool play_reference(struct worker *worker, const struct job *job, struct result *result)
{
    const struct scenario *scenario = worker->copy.plan.scenario;
    struct outcome own = {0};
    play(worker, (struct match){.solver = &scenario->reference,
                                .limits = scenario->reference_limits,
                                .setup = job->setup,
                                .outcome = &own});
    enum reason reason = own.facts.reason;
    result->has_reference_cost = reason == REASON_NONE && own.facts.has_cost;
    result->reference_cost = own.facts.cost;
    if (reason_verdict(reason) == VERDICT_JE)
        outcome_blame(&result->outcome, reason, "%s", buffer_text(&own.message));
    else if (reason != REASON_NONE)
        outcome_blame(&result->outcome, REASON_REFERENCE, "the reference got %s %s: %s",
                      verdict_names[reason_verdict(reason)], reason_name(reason),
                      buffer_text(&own.message));
    if (reason != REASON_NONE) {
        result->outcome.facts.unstartable = own.facts.unstartable;
        buffer_add(&result->outcome.dialogue, buffer_span(&own.dialogue));
        buffer_add(&result->outcome.errors, buffer_span(&own.errors));
    }
    outcome_free(&own);
    return reason == REASON_NONE;
}

static void play_job(struct worker *worker, const struct job *job, struct result *result)
{
    /* setenv would keep every value that it was ever given. */
    static char solver_seed[64];
    snprintf(solver_seed, sizeof solver_seed, "FOGTRAP_SOLVER_SEED=%" PRId64,
             json_integer_at(job->setup, "solver_seed"));
    putenv(solver_seed);
    if (job->with_reference &&
        (!play_reference(worker, job, result) || worker->supervisor.cancelled))
        return;
    struct transcript transcript;
    if (job->transcript)
        transcript_open(&transcript, job->transcript);
    play(worker, (struct match){.solver = &worker->copy.plan.solvers[job->solver],
                                .limits = worker->copy.scenario.limits,
                                .setup = job->setup,
                                .transcript = job->transcript ? &transcript : NULL,
                                .outcome = &result->outcome});
    if (job->transcript)
        transcript_close(&transcript, &result->outcome);
}

/* After a long game our own peak of memory would pass for the next solver's. */
static void forget_peak(void)
{
    malloc_trim(0);
    int fd = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    write_all(fd, span_of("5"));
    close_once(&fd);
}

static bool serve(struct worker *worker)
{
    static char bytes[WIRE_PACKET_MAX];
    /* The serial lands in the shared state in the same call, so no death can lose a job. */
    struct iovec parts[] = {{worker->held, sizeof *worker->held}, {bytes, sizeof bytes}};
    ssize_t size = TEMP_FAILURE_RETRY(readv(WIRE_QUEUE_FD, parts, 2));
    if (size <= 0)
        return false;
    struct job job;
    struct result result = {0};
    wire_get_job((struct span){bytes, size - sizeof *worker->held}, &job);
    play_job(worker, &job, &result);
    json_decref((json_t *)job.setup);

    buffer_truncate(&worker->packet, 0);
    buffer_add(&worker->packet, (struct span){(char *)worker->held, sizeof *worker->held});
    wire_put_result(&worker->packet, &result);
    bool was_long = result.outcome.moves.size == OUTCOME_MOVES_MAX;
    outcome_free(&result.outcome);
    if (was_long)
        forget_peak();
    return !worker->supervisor.cancelled && write_all(WIRE_QUEUE_FD, buffer_span(&worker->packet));
}

static bool read_shared_state(struct worker *worker, int slot)
{
    off_t size = lseek(WIRE_SHARED_FD, 0, SEEK_END);
    struct shared_state *shared =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, WIRE_SHARED_FD, 0);
    if (shared == MAP_FAILED || slot < 0 || slot >= WIRE_WORKERS_MAX)
        return false;
    worker->held = &shared->held[slot];
    wire_get_plan((struct span){(char *)(shared + 1), size - sizeof *shared}, &worker->copy);
    return true;
}

static void pin(int *claim)
{
    int cpu = cpus_claim(claim);
    if (cpu < 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    sched_setaffinity(0, sizeof one, &one);
}

enum status worker_main(const char *slot, const char *parent, struct error *error)
{
    struct worker worker = {0};
    if (!read_shared_state(&worker, atoi(slot))) {
        error_set(error, STATUS_HARNESS, "a worker cannot read its plan");
        return error->status;
    }
    prctl(PR_SET_NAME, "fogtrap");
    closefrom(WIRE_SHARED_FD);
    fcntl(WIRE_QUEUE_FD, F_SETFD, FD_CLOEXEC);
    int claim = -1;
    if (worker.copy.plan.pin)
        pin(&claim);
    bool opened = supervisor_open(&worker.supervisor, atoi(parent), error);
    while (opened && !worker.supervisor.cancelled && serve(&worker))
        continue;
    if (opened)
        supervisor_close(&worker.supervisor);
    close_once(&claim);
    plan_copy_free(&worker.copy);
    buffer_free(&worker.packet);
    return opened ? STATUS_OK : error->status;
}
