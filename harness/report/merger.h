/* Gathers shard reports into one store, a file at a time. */
#ifndef FOGTRAP_REPORT_MERGER_H
#define FOGTRAP_REPORT_MERGER_H

#include "report/result_store.h"

/* Zeroed, it is empty. */
struct merger {
    json_t *head;
    struct result_store *store;
    size_t repeats; /* shards that came again, with the same results */

    size_t shard_count, matched;
    struct merged_shard *shards;
    size_t added;
};

/* The merger borrows `path`. */
bool merger_add(struct merger *merger, const char *path, struct error *error);

/* After at least one shard. Fails unless all are there; then the head and the store are those of
 * a run without --shard. */
bool merger_finish(struct merger *merger, struct error *error);

void merger_free(struct merger *merger);

#endif
