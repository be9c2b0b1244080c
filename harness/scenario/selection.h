/* The cases of a scenario that `--case` and `--shard` leave. */
#ifndef FOGTRAP_SCENARIO_SELECTION_H
#define FOGTRAP_SCENARIO_SELECTION_H

#include <stddef.h>
#include <stdint.h>

#include "scenario/scenario.h"

/* Of the matching cases, shard I takes the I-th and every N-th after it. */
struct shard {
    bool present;
    int64_t index, count; /* from 1 */
};

/* How many of the matching cases are the shard's. */
int64_t shard_size(struct shard shard, int64_t matched);

struct selection {
    uint32_t *indices; /* into the scenario, rising; the caller frees it */
    size_t count;
    size_t matched; /* before sharding */
};

/* An id that reads as a glob still matches itself. */
bool id_matches(const char *id, const char *glob);

/* `globs` is NULL-ended; with none, every case matches. Fails if one matches nothing. */
bool selection_make(struct selection *selection, const struct scenario *scenario,
                    const char *const *globs, struct shard shard, struct error *error);

/* Reorders the indices so that the first ones, however few, are spread over all of them. */
void selection_spread(struct selection *selection);

#endif
