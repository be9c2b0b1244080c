/* What a run should say about its external judge. */
#ifndef FOGTRAP_RUN_JUDGE_WARNINGS_H
#define FOGTRAP_RUN_JUDGE_WARNINGS_H

#include "report/report.h"

/* What one case gives cause to say, or NULL. */
const char *judge_warning_of(const struct outcome *outcome);

/* Adds what the scenario and the summary of all cases give cause to. */
void judge_warnings_add(struct report *report, const struct scenario *scenario);

#endif
