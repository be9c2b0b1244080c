/* What tells cases, sets of cases and runs apart. These hashes are stored, so they must not change
 * within a version of the schema. */
#ifndef FOGTRAP_HISTORY_FINGERPRINT_H
#define FOGTRAP_HISTORY_FINGERPRINT_H

#include "report/report_reader.h"

/* One report, gathered case by case. */
struct fingerprint {
    uint64_t rules;    /* the game and the objective */
    uint64_t case_set; /* whatever the cases' order */
    uint64_t run;      /* whatever the file's layout; the times tell equal results apart */
};

struct fingerprint fingerprint_start(const struct report_reader *reader);

/* Returns the hash of the case alone, which is the same in every run of it. */
uint64_t fingerprint_add(struct fingerprint *fingerprint, const struct case_result *result);

/* Of a whole report, which it checks and rewinds. */
bool fingerprint_read(struct fingerprint *fingerprint, struct report_reader *reader,
                      struct error *error);

/* What a complete run of it will have, unless it generates inputs: a run adds their digests. */
uint64_t fingerprint_case_set(const struct scenario *scenario);

#endif
