/* The recorded runs, as the database lists them and as `history -o` writes them. Runs are ranked
 * only against those with the same `case_set`. */
#ifndef FOGTRAP_HISTORY_HISTORY_H
#define FOGTRAP_HISTORY_HISTORY_H

#include "compare/measure.h"
#include "history/database.h"

/* How a run differs from another of the same cases. A number that it lacks is NAN. */
struct run_step {
    bool present;
    int64_t previous; /* the other's number */
    enum rating outcome;
    double ratio, difference; /* at most one of the two */
    LIST(double) interval;    /* both ends, or none */
    const char *sentence;
};

struct past_run {
    int64_t number;
    const char *started, *note, *commit; /* or NULL */
    const char *name, *scenario, *game, *case_set;
    int64_t seed;
    enum objective objective;
    bool complete;
    int64_t cases, failed;
    int64_t unjudged; /* JE cases; a run that has any is not ranked */
    double score, max_score, mean_cost, relative;
    bool best;
    struct run_step step; /* from the ranked run before it */

    /* Not in the file. */
    int64_t time;
    const char *scenario_digest;
};

struct history {
    LIST(struct past_run) runs; /* oldest first */
    struct arena arena;
};

extern const struct member history_members[];

/* Fills a zeroed history with all but `relative`. */
bool history_load(struct history *history, struct database *database);

struct measure past_run_measure(const struct past_run *run, enum metric metric);

/* End 0 or 1 of its interval, or NAN. */
double step_bound(const struct run_step *step, size_t end);

/* These return NULL if there is none. */
const struct past_run *history_find(const struct history *history, int64_t number);
const struct past_run *history_best(const struct history *history, const struct past_run *like);

#endif
