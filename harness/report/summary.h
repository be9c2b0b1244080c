/* A report's scores and counts, gathered from its cases in their order. */
#ifndef FOGTRAP_REPORT_SUMMARY_H
#define FOGTRAP_REPORT_SUMMARY_H

#include "base/names.h"
#include "report/case_result.h"
#include "stats/pairs.h"

enum {
    SUMMARY_FAILURES_KEPT = 10
};

/* What a group and the whole have alike. */
struct totals {
    double score, max_score;
    int64_t cases, passed;
    double mean_cost; /* over the passed cases that have one, or NAN */
    struct reference_ratio {
        bool present;          /* some case has both costs, and all of those are above 0 */
        double ratio;          /* of their totals */
        LIST(double) interval; /* both ends, or none */
    } against_reference;

    /* Not in the file. */
    int64_t costed; /* the cases that have a cost */
    long double cost_sum;
};

struct group_summary {
    const char *name;
    struct totals totals;
    enum scoring scoring;

    /* Not in the file. */
    double score_sum, most_lost; /* of its cases' scores */
    struct pairs beside_reference;
};

struct reason_count {
    enum verdict verdict;
    const char *reason;
    int64_t cases;
};

struct summary {
    struct totals totals;
    struct verdict_counts {
        int64_t of[VERDICT_COUNT];
    } verdicts;
    LIST(struct group_summary) groups;
    double max_score_played; /* the points of the groups that have cases */

    /* Not in the file. */
    LIST(struct reason_count) reasons;
    LIST(struct case_result) first_failures;
    json_t *group_places; /* by name */
    bool compares;        /* it keeps the costs, in 24 bytes a case, for summary_finish */
    struct name_table families;
};

extern const struct member summary_members[];

/* A summary of no cases, with the names, points and scoring of the other's groups. */
struct summary summary_start(const struct summary *other, struct arena *arena);

bool summary_has_group(const struct summary *summary, const char *name);

/* The case's group is one that it has. Leaves the scores to summary_update. */
void summary_add(struct summary *summary, const struct case_result *result, struct arena *arena);

void summary_update(struct summary *summary);

/* After the last case: updates it, sets `against_reference` if it compares, and frees the costs. */
void summary_finish(struct summary *summary, struct arena *arena);

/* Fails, naming the key within `written`, if the stated summary is not the one that the cases give.
 * Its costs are never trusted, so they are not checked.
 */
bool summary_check(struct field written, const struct summary *stated, const struct summary *found);

/* What `run` exits with. */
enum status summary_status(const struct summary *summary);

#endif
