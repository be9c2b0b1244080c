/* What makes two pieces of work parts of one run: for --resume, for Slurm and for merge. */
#ifndef FOGTRAP_REPORT_IDENTITY_H
#define FOGTRAP_REPORT_IDENTITY_H

#include "report/report.h"

/* A new object of what must not change when the run is taken up again. Its keys name each thing for
 * the user. */
json_t *identity_of(const struct report *report, const struct selection *selection);

/* Fails, naming the difference, unless the two reports can be shards of one run. */
bool identity_check_shards(const struct report *one, const char *one_name,
                           const struct report *other, const char *other_name, struct error *error);

#endif
