/* Signs that a judge is run in the wrong `judge.mode`. */
#ifndef FOGTRAP_MATCH_MODE_HINT_H
#define FOGTRAP_MATCH_MODE_HINT_H

#include "match/external_pass.h"
#include "match/judge_files.h"

/* Adds advice to the message of a failed case, if the judge's behaviour calls for any. */
void mode_hint_add(struct outcome *outcome, const struct judge_files *files,
                   const struct external_pass *pass);

#endif
