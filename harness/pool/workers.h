/* The worker processes of a pool: starting them, and cleaning up after them. */
#ifndef FOGTRAP_POOL_WORKERS_H
#define FOGTRAP_POOL_WORKERS_H

#include <uv.h>

#include "pool/wire.h"

struct worker_process {
    uv_process_t *process; /* NULL once it has ended */
    struct ending ending;
};

struct workers {
    uv_loop_t *loop;
    int queue, shared_fd; /* the workers' descriptors */
    struct shared_state *shared;
    struct worker_process *slots;
    int size;
    int ended;               /* slots with no process */
    struct buffer strangers; /* the ids of children that we had before, as text */
};

/* Takes over `queue`. Close the workers even if this fails. It must not move. */
bool workers_open(struct workers *workers, uv_loop_t *loop, int queue,
                  const struct pool_settings *settings, struct error *error);

/* Starts a worker in a slot that has none. */
bool workers_start(struct workers *workers, int slot, struct error *error);

/* Ends what dead workers have left behind. */
void workers_end_orphans(struct workers *workers);

/* Call it with the other end of the queue closed. */
void workers_close(struct workers *workers);

#endif
