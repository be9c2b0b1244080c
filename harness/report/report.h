/* The parts of a report; docs/reports.md has the format. A report's *head* is all of it but
 * `cases`. */
#ifndef FOGTRAP_REPORT_REPORT_H
#define FOGTRAP_REPORT_REPORT_H

#include "match/outcome.h"
#include "scenario/scenario.h"

enum {
    REPORT_VERSION = 1
};

/* A head whose summary has only its groups' name, max_score and scoring, and with no `run`.
 * Takes over `solver` and `reference`, which may be NULL. */
json_t *report_head(const struct scenario *scenario, json_t *solver, json_t *reference);

/* Scores the outcome against the case's reference cost, and returns the item of `cases`. */
json_t *report_case(const struct scenario *scenario, const struct scenario_case *item,
                    const struct outcome *outcome);

/* Appends the `fogtrap run` command that plays one case of a report again, quoted for a shell and
 * clean. `options` goes in before the solver: "" or " --transcripts DIR". */
void report_add_again(struct buffer *out, const json_t *head, const char *id, const char *options);

#endif
