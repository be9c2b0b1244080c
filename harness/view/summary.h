/* A report at a glance: scores by group, verdicts, and the first failures. */
#ifndef FOGTRAP_VIEW_SUMMARY_H
#define FOGTRAP_VIEW_SUMMARY_H

#include <stdio.h>

#include "report/result_store.h"

/* `head` is the store's, summarized. Returns the exit status of such a run. */
enum status summary_print(FILE *out, const json_t *head, const struct result_store *store);

#endif
