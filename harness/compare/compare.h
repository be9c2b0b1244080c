/* Finished reports against the first of them. */
#ifndef FOGTRAP_COMPARE_COMPARE_H
#define FOGTRAP_COMPARE_COMPARE_H

#include "report/comparison.h"
#include "report/report_reader.h"

/* `keys` to slice by are NULL-ended, or NULL. Free the comparison's arena even if this fails. */
bool compare_reports(struct comparison *comparison, struct report_reader *const *readers,
                     size_t count, enum metric metric, const char *const *keys,
                     struct error *error);

#endif
