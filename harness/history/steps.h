/* Comparisons of recorded runs, by the method of `fogtrap compare`. */
#ifndef FOGTRAP_HISTORY_STEPS_H
#define FOGTRAP_HISTORY_STEPS_H

#include "history/history.h"

/* The sentence is in the arena. */
struct run_step step_between(struct database *database, const struct past_run *previous,
                             const struct past_run *run, struct arena *arena);

/* After runs were added or removed: gives each ranked run its step from the one before it, in the
 * history and in the database. Steps are stored because a thousand would take seconds. */
void steps_update(struct history *history, struct database *database);

#endif
