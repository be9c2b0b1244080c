/* FILE.shards, the directory through which the tasks and their submitter talk:
 *
 *     run.json   what is being played        I.json           shard I's report, once it is done
 *     task.sh    what each task runs         I.json.partial   its journal until then
 *     job        the last array's id         I.log            what it printed
 */
#ifndef FOGTRAP_SLURM_WORKSPACE_H
#define FOGTRAP_SLURM_WORKSPACE_H

#include <jansson.h>

#include "slurm/array.h"

struct workspace {
    char *directory, *script; /* absolute */
    int lock;                 /* -1 unless the directory is ours */
};

/* Makes the directory if need be, and locks it. Close the workspace even if this fails. */
bool workspace_open(struct workspace *workspace, const char *output, struct error *error);
void workspace_close(struct workspace *workspace);
void workspace_remove(struct workspace *workspace);

/* The caller frees it. `suffix` is ".json", ".json.partial" or ".log". */
char *workspace_shard_path(const struct workspace *workspace, size_t shard, const char *suffix);

/* Whether an earlier call used the directory for something else than `identity`, an object whose
 * keys name what must not change. Returns the first key that differs, or NULL. */
const char *workspace_difference(const struct workspace *workspace, json_t *identity);

/* Removes what the tasks of an earlier call left. */
void workspace_clear(const struct workspace *workspace);

bool workspace_prepare(const struct workspace *workspace, const json_t *identity,
                       const char *script, struct error *error);

bool workspace_save_array(const struct workspace *workspace, const struct job_array *array,
                          struct error *error);
bool workspace_load_array(const struct workspace *workspace, struct job_array *array);

/* Makes a network file system look again for files that other machines have made. */
void workspace_refresh(const struct workspace *workspace);

#endif
