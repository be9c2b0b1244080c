/* Builds the JSON of `compare`, `gate` and `race`; docs/comparing.md has the format. */
#ifndef FOGTRAP_REPORT_COMPARISON_H
#define FOGTRAP_REPORT_COMPARISON_H

#include "report/paired_diff.h"

enum {
    COMPARISON_VERSION = 1
};

/* With no variants or notes yet. `scenario` is a report's; `baseline` is a name, or NULL. */
json_t *comparison_new(const char *command, const json_t *scenario, const struct measure *measure,
                       const char *baseline);

void comparison_add_variant(json_t *comparison, const char *name, const struct paired_diff *diff,
                            const struct measure *measure);

#endif
