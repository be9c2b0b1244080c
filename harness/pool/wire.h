/* What parent and workers say to each other. Both are the same executable, so structs go as they
 * are.
 *
 * A worker starts with two descriptors. The *queue* is one end of a packet socket that all workers
 * share: they take jobs from it and put results into it. The *shared state* is a file in memory:
 * first a slot for each worker, with the serial of the job that it holds, and then the plan. */
#ifndef FOGTRAP_POOL_WIRE_H
#define FOGTRAP_POOL_WIRE_H

#include "pool/job.h"

enum {
    WIRE_QUEUE_FD = 3,
    WIRE_SHARED_FD = 4,
    WIRE_WORKERS_MAX = 1024,
    WIRE_PACKET_MAX = 200000, /* Linux lets a socket buffer 212,992 bytes */
};

/* A serial is never 0, and is the first thing in a packet. */
struct shared_state {
    uint64_t held[WIRE_WORKERS_MAX];
};

/* A plan that owns what it points to. */
struct plan_copy {
    struct plan plan;
    struct scenario scenario;
    struct command *solvers;
};

void wire_put_plan(struct buffer *out, const struct plan *plan);
void wire_get_plan(struct span bytes, struct plan_copy *copy);
void plan_copy_free(struct plan_copy *copy);

/* The packets, after their serial. A job's transcript points into the bytes; its setup is new. */
void wire_put_job(struct buffer *out, const struct job *job);
void wire_get_job(struct span bytes, struct job *job);
void wire_put_result(struct buffer *out, const struct result *result);
void wire_get_result(struct span bytes, struct result *result);

#endif
