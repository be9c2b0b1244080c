/* Worker processes that play matches. Jobs wait in one queue, so a slow case holds up no other.
 *
 *     while (more || pool_outstanding(pool)) {
 *         while (more && pool_wants_job(pool))
 *             pool_submit(pool, &job);
 *         switch (pool_next(pool, &result, error)) ...
 *     }
 */
#ifndef FOGTRAP_POOL_POOL_H
#define FOGTRAP_POOL_POOL_H

#include "pool/job.h"

enum pool_event {
    POOL_RESULT,
    POOL_TICK,    /* a few times a second, for showing progress */
    POOL_STOPPED, /* with the error set: interrupted, broken, or a program cannot be executed */
};

struct pool;

/* Starts `jobs` workers. Until pool_close it handles SIGINT, SIGTERM and SIGHUP. */
struct pool *pool_open(const struct plan *plan, int jobs, struct error *error);

/* Whether another job would keep a worker from waiting. More may be submitted all the same. */
bool pool_wants_job(const struct pool *pool);

/* Copies the job. Each gets exactly one result; one whose worker dies gets JE. */
void pool_submit(struct pool *pool, const struct job *job);

size_t pool_outstanding(const struct pool *pool);

/* Waits. A result belongs to the pool and lasts until the next call. */
enum pool_event pool_next(struct pool *pool, struct result **result, struct error *error);

/* Drops the outstanding jobs, and returns once nothing that they started is alive. Takes NULL. */
void pool_close(struct pool *pool);

#endif
