/* The cases of a scenario that `--case` and `--shard` leave. */
#ifndef FOGTRAP_SCENARIO_SELECTION_H
#define FOGTRAP_SCENARIO_SELECTION_H

#include "scenario/scenario.h"

/* Of the matching cases, shard I takes the I-th and every N-th after it. */
struct shard {
    int64_t index, count; /* from 1; a count of 0 is no sharding */
};

struct selection {
    uint32_t *indices; /* into the scenario, rising; the caller frees it */
    size_t count;
    size_t matched; /* before sharding */
};

/* `globs` is NULL-ended; with none, every case matches. Fails if one matches nothing. */
bool selection_make(struct selection *selection, const struct scenario *scenario,
                    const char *const *globs, struct shard shard, struct error *error);

#endif
