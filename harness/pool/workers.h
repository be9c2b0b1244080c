/* The worker processes of a pool: starting them, and cleaning up after them. */
#ifndef FOGTRAP_POOL_WORKERS_H
#define FOGTRAP_POOL_WORKERS_H

#include <uv.h>

#include "pool/wire.h"

struct member {
    uv_process_t *process; /* NULL once it has ended */
    struct ending ending;
};

struct crew {
    uv_loop_t *loop;
    int queue, board_fd; /* the workers' descriptors */
    struct board *board;
    struct member *members;
    int size;
    int ended;               /* members with no process */
    struct buffer strangers; /* the ids of children that we had before, as text */
};

/* Takes over `queue`. Close the crew even if this fails. It must not move. */
bool crew_open(struct crew *crew, uv_loop_t *loop, int queue, const struct plan *plan, int size,
               struct error *error);

/* Starts a worker in a slot that has none. */
bool crew_start(struct crew *crew, int slot, struct error *error);

/* Ends what dead workers have left behind. */
void crew_end_orphans(struct crew *crew);

/* Call it with the other end of the queue closed. */
void crew_close(struct crew *crew);

#endif
