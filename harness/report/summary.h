/* A report's scores and counts, gathered from its cases in their order. */
#ifndef FOGTRAP_REPORT_SUMMARY_H
#define FOGTRAP_REPORT_SUMMARY_H

#include "report/case_result.h"

enum {
    SUMMARY_FAILURES_KEPT = 10
};

/* What a group and the whole have alike. */
struct totals {
    double score, max_score;
    int64_t cases, passed;
};

struct group_summary {
    const char *name;
    struct totals totals;
    enum scoring scoring;

    /* Not in the file. */
    double score_sum, most_lost; /* of its cases' scores */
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

    /* Not in the file. */
    LIST(struct reason_count) reasons;
    LIST(struct case_result) first_failures;
    json_t *group_places; /* by name */
};

extern const struct member summary_members[];

/* A summary of no cases, with the names, points and scoring of the other's groups. */
struct summary summary_start(const struct summary *other, struct arena *arena);

bool summary_has_group(const struct summary *summary, const char *name);

/* The case's group is one that it has. Leaves the scores to summary_update. */
void summary_add(struct summary *summary, const struct case_result *result, struct arena *arena);

void summary_update(struct summary *summary);

/* The points of the groups that have cases. */
double summary_points_played(const struct summary *summary);

/* Fails, naming the key within `written`, if the stated summary is not the one that the cases give.
 */
bool summary_check(struct field written, const struct summary *stated, const struct summary *found);

/* What `run` exits with. */
enum status summary_status(const struct summary *summary);

#endif
