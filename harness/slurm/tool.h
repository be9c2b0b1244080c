/* Slurm's command-line tools, run one at a time, and the user's wish to stop. */
#ifndef FOGTRAP_SLURM_TOOL_H
#define FOGTRAP_SLURM_TOOL_H

#include "base/buffer.h"

/* Fails unless the tools are on the PATH. */
bool tools_check(struct error *error);

/* Until released, SIGINT and SIGTERM only make tools_interrupted true, and do not reach the tools:
 * a job that sbatch has submitted cannot be cancelled without the id that it has yet to print. */
void tools_hold_signals(void);
void tools_release_signals(void);
bool tools_interrupted(void);

/* Returns early when interrupted. */
void tools_pause(int milliseconds);

/* Runs the NULL-ended words and appends their standard output. On failure the error quotes their
 * standard error, and is STATUS_BAD_INPUT. Only while signals are held. */
bool tool_run(const char *const *words, struct buffer *output, struct error *error);

#endif
