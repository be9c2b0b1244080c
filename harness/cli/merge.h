#ifndef FOGTRAP_CLI_MERGE_H
#define FOGTRAP_CLI_MERGE_H

#include "base/error.h"

/* Joins the NULL-ended shard reports into `output`, prints its summary, and returns the status of
 * the whole run. Sets the error only if no report was written. */
enum status merge_and_summarize(const char *const *paths, const char *output, struct error *error);

#endif
