/* A job array as squeue shows it; task I plays shard I. Nothing here needs sacct, which many
 * clusters lack. */
#ifndef FOGTRAP_SLURM_ARRAY_H
#define FOGTRAP_SLURM_ARRAY_H

#include "base/buffer.h"

/* Zeroed, it is none. */
struct job_array {
    char id[24];
    char cluster[64]; /* "" for the local one */
};

struct task {
    char state[32];        /* the last that squeue showed; "" if it never did */
    char reason[64];       /* why it waits */
    bool active;           /* it runs, or may yet */
    int exit_code, signal; /* once it has ended */
};

/* Reads what `sbatch --parsable` printed. */
bool array_parse(struct job_array *array, const char *text);

/* The greatest count of tasks, numbered from 1, that the cluster takes; -1 if it does not say. */
long array_size_limit(void);

/* Sets `*active` if the array runs `script` and has tasks left. Slurm uses ids again, so an id from
 * a file proves nothing by itself. */
bool array_is_active(const struct job_array *array, const char *script, bool *active,
                     struct error *error);

/* Updates tasks[I - 1] for each I up to `count`. One that Slurm does not list is not active. */
bool array_poll(const struct job_array *array, struct task *tasks, size_t count,
                struct error *error);

bool array_cancel(const struct job_array *array, struct error *error);

/* Of a task that has ended: whether something other than a person or its own exit stopped it. */
bool task_was_killed(const struct task *task);

/* Appends "TIMEOUT", "FAILED, signal 9" or the like. */
void task_describe(const struct task *task, struct buffer *out);

#endif
