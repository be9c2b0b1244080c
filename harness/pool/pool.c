#include "pool/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/watch.h"
#include "pool/workers.h"

enum {
    TICK_MS = 200,
    JOBS_AHEAD = 4, /* for each worker */
};

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct entry {
    uint64_t serial, ticket;
    struct buffer unsent; /* the packet, while the queue is full */
};

struct pool {
    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    bool ticked, interrupted;
    struct watch queue;
    struct workers workers;
    struct entry *entries; /* the outstanding jobs, oldest first; the sent ones lead */
    size_t count, sent;
    uint64_t last_serial;
    int idle_deaths; /* in a row, of workers that had taken no job */
    struct result result;
};

static void on_tick(uv_timer_t *timer)
{
    ((struct pool *)timer->loop->data)->ticked = true;
    uv_stop(timer->loop);
}

static void on_stop_signal(uv_signal_t *signal, int number)
{
    (void)number;
    ((struct pool *)signal->loop->data)->interrupted = true;
}

static void start_handles(struct pool *pool)
{
    pool->loop.data = pool;
    uv_timer_init(&pool->loop, &pool->timer);
    uv_timer_start(&pool->timer, on_tick, TICK_MS, TICK_MS);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction old;
        sigaction(stop_signals[i], NULL, &old);
        uv_signal_init(&pool->loop, &pool->signals[i]);
        if (stop_signals[i] != SIGHUP || old.sa_handler != SIG_IGN) /* as under nohup */
            uv_signal_start(&pool->signals[i], on_stop_signal, stop_signals[i]);
    }
}

struct pool *pool_open(const struct plan *plan, int jobs, struct error *error)
{
    struct pool *pool = must_calloc(1, sizeof *pool);
    int ends[2], spare[8];
    /* libuv aborts if it lacks descriptors for its first loop, so see that it will not. */
    size_t taken = 0;
    bool paired = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
    while (paired && taken < COUNT_OF(spare) && (spare[taken] = dup(ends[0])) >= 0)
        taken++;
    int failure = taken < COUNT_OF(spare) ? -errno : 0;
    while (taken > 0)
        close(spare[--taken]);
    if (failure || (failure = uv_loop_init(&pool->loop))) {
        error_set(error, STATUS_HARNESS, "cannot start the workers: %s", uv_strerror(failure));
        free(pool);
        return NULL;
    }
    start_handles(pool);
    pool->queue = watch_of(&pool->loop, ends[0]);
    watch_for(&pool->queue, UV_READABLE);
    if (workers_open(&pool->workers, &pool->loop, ends[1], plan, MIN(jobs, WIRE_WORKERS_MAX),
                     error))
        return pool;
    pool_close(pool);
    return NULL;
}

bool pool_wants_job(const struct pool *pool)
{
    return pool->count < (size_t)pool->workers.size * JOBS_AHEAD;
}

size_t pool_outstanding(const struct pool *pool)
{
    return pool->count;
}

static void send_jobs(struct pool *pool)
{
    while (pool->sent < pool->count) {
        struct buffer *packet = &pool->entries[pool->sent].unsent;
        if (send(pool->queue.fd, packet->data, packet->size, MSG_NOSIGNAL) < 0)
            break;
        buffer_free(packet);
        pool->sent++;
    }
    watch_for(&pool->queue, UV_READABLE | (pool->sent < pool->count ? UV_WRITABLE : 0));
}

void pool_submit(struct pool *pool, const struct job *job)
{
    struct entry entry = {.serial = ++pool->last_serial, .ticket = job->ticket};
    buffer_add(&entry.unsent, (struct span){(char *)&entry.serial, sizeof entry.serial});
    wire_put_job(&entry.unsent, job);
    pool->entries = must_realloc(pool->entries, pool->count + 1, sizeof entry);
    pool->entries[pool->count++] = entry;
    send_jobs(pool);
}

/* Starts the pool's result for that job; false if the job is not outstanding. */
static bool settle(struct pool *pool, uint64_t serial)
{
    size_t at = 0;
    while (at < pool->sent && pool->entries[at].serial != serial)
        at++;
    if (at == pool->sent)
        return false;
    outcome_free(&pool->result.outcome);
    pool->result = (struct result){.ticket = pool->entries[at].ticket};
    pool->sent--;
    pool->count--;
    memmove(&pool->entries[at], &pool->entries[at + 1], (pool->count - at) * sizeof *pool->entries);
    return true;
}

static bool receive(struct pool *pool)
{
    static char bytes[WIRE_PACKET_MAX];
    uint64_t serial;
    struct iovec parts[] = {{&serial, sizeof serial}, {bytes, sizeof bytes}};
    ssize_t size = readv(pool->queue.fd, parts, 2);
    if (size <= 0 || !settle(pool, serial))
        return false;
    wire_get_result((struct span){bytes, size - sizeof serial}, &pool->result);
    pool->idle_deaths = 0;
    return true;
}

/* Replaces one dead worker, and sets `lost` if that makes a result. Only with the queue read dry,
 * so that a job which it finished is no longer outstanding. */
static bool replace_worker(struct pool *pool, bool *lost, struct error *error)
{
    struct workers *workers = &pool->workers;
    int slot = 0;
    while (workers->slots[slot].process)
        slot++;
    workers_end_orphans(workers);
    struct buffer how = {0};
    ending_describe(&workers->slots[slot].ending, &how);
    *lost = settle(pool, workers->shared->held[slot]);
    if (*lost)
        outcome_blame(&pool->result.outcome, REASON_HARNESS, "the worker ended with %s", how.data);
    pool->idle_deaths += !*lost;
    bool hopeless = pool->idle_deaths > workers->size;
    if (hopeless)
        error_set(error, STATUS_HARNESS, "the workers cannot start: one ended with %s", how.data);
    buffer_free(&how);
    return !hopeless && workers_start(workers, slot, error);
}

enum pool_event pool_next(struct pool *pool, struct result **result, struct error *error)
{
    *result = &pool->result;
    for (bool ready = false; !ready;) {
        /* Even with results waiting, so that signals and ticks are never starved. */
        uv_run(&pool->loop, pool->workers.ended > 0 ? UV_RUN_NOWAIT : UV_RUN_ONCE);
        if (pool->interrupted) {
            error_set(error, STATUS_INTERRUPTED, "interrupted");
            return POOL_STOPPED;
        }
        if (pool->ticked) {
            pool->ticked = false;
            return POOL_TICK;
        }
        send_jobs(pool);
        ready = receive(pool);
        if (!ready && pool->workers.ended > 0 && !replace_worker(pool, &ready, error))
            return POOL_STOPPED;
    }
    if (!pool->result.outcome.facts.unstartable)
        return POOL_RESULT;
    error_set(error, STATUS_BAD_INPUT, "%s", buffer_text(&pool->result.outcome.message));
    return POOL_STOPPED;
}

void pool_close(struct pool *pool)
{
    if (!pool)
        return;
    /* Take back the jobs that no worker has, or a closed queue would still hand them out. */
    char byte;
    while (recv(pool->workers.queue, &byte, 1, MSG_DONTWAIT) > 0)
        continue;
    watch_close(&pool->queue);
    workers_close(&pool->workers);
    uv_close((uv_handle_t *)&pool->timer, NULL);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&pool->signals[i], NULL);
    while (uv_loop_close(&pool->loop) != 0)
        uv_run(&pool->loop, UV_RUN_NOWAIT);
    for (size_t i = 0; i < pool->count; i++)
        buffer_free(&pool->entries[i].unsent);
    free(pool->entries);
    outcome_free(&pool->result.outcome);
    free(pool);
}
