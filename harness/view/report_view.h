/* A report at a glance: scores by group, verdicts, and the first failures. */
#ifndef FOGTRAP_VIEW_REPORT_VIEW_H
#define FOGTRAP_VIEW_REPORT_VIEW_H

#include "report/report.h"
#include "view/document.h"

/* The report's summary has its unwritten parts. */
struct document report_view(const struct report *report);

#endif
