/* The types of a report's fields. Unknown keys pass, so that a later version may add some, and
 * what no result rests on may be absent, so that a baseline can be slimmed. */
#ifndef FOGTRAP_REPORT_REPORT_CHECK_H
#define FOGTRAP_REPORT_REPORT_CHECK_H

#include "base/field.h"

/* Whether it is a report, or else a comparison if one will do, of a version that we know. */
bool report_check_kind(const struct field *head, bool takes_comparison);

bool report_check_head(const struct field *head);
bool report_check_case(const struct field *item);
bool report_check_comparison(const struct field *head);

#endif
