/* What parent and workers say to each other. Both are the same executable, so structs go as they
 * are.
 *
 * A worker starts with two descriptors. The *queue* is one end of a packet socket that all workers
 * share: they take jobs from it and put results into it. The *shared state* is a file in memory:
 * first a slot for each worker, with the serial of the job that it holds, and then the settings. */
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

void wire_put_settings(struct buffer *out, const struct pool_settings *settings);

/* Fills the scenario, for the settings to point to. The caller frees it. */
struct pool_settings wire_get_settings(struct span bytes, struct scenario *scenario);

/* The packets, after their serial. */
void wire_put_job(struct buffer *out, const struct job *job);

/* Fills the command, for the job to point to. The caller frees both. */
struct job wire_get_job(struct span bytes, struct command *solver);

void wire_put_result(struct buffer *out, const struct job *job);
void wire_get_result(struct span bytes, struct job *job);

#endif
