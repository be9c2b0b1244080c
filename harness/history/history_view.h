/* The history as people and spreadsheets read it. */
#ifndef FOGTRAP_HISTORY_HISTORY_VIEW_H
#define FOGTRAP_HISTORY_HISTORY_VIEW_H

#include "history/history.h"
#include "view/document.h"

/* One table for each set of cases. What is newest comes where it is seen first: on a terminal last,
 * with ages; in a file, which is read later and may be cut short, first, with dates. */
struct document history_view(const struct history *history, bool for_terminal);

/* The lines that end a run. `against_best` is not present if the step says it all. */
struct document standing_view(const struct past_run *run, const struct run_step *against_best);

void history_write_csv(FILE *out, const struct history *history);

#endif
