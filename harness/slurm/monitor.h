/* Sees a run's shards through Slurm: submits those that are missing, shows progress, and submits
 * again those that were killed. A shard is done when its report exists, whatever Slurm says. */
#ifndef FOGTRAP_SLURM_MONITOR_H
#define FOGTRAP_SLURM_MONITOR_H

#include "slurm/submission.h"

struct sharded_run {
    const struct workspace *workspace;
    const struct submission *submission;
    size_t shard_count, case_count;
};

/* Succeeds once every shard has its report. `running` is an array that an earlier call left in the
 * queue, or NULL. Only while the tools' signals are held. */
bool slurm_monitor(const struct sharded_run *run, const struct job_array *running,
                   struct error *error);

#endif
