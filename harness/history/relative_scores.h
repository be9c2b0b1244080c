/* Each run's score against the best result of each case. A new best changes every run's, so all
 * results are read each time. They are kept a second time for that, packed: it is ten times as fast
 * as reading their rows. */
#ifndef FOGTRAP_HISTORY_RELATIVE_SCORES_H
#define FOGTRAP_HISTORY_RELATIVE_SCORES_H

#include "history/history.h"

/* After the run's results have been stored. */
void relative_scores_prepare(struct database *database, int64_t run);

void relative_scores_fill(struct history *history, struct database *database);

#endif
