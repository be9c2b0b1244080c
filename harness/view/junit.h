#ifndef FOGTRAP_VIEW_JUNIT_H
#define FOGTRAP_VIEW_JUNIT_H

#include <stdio.h>

#include "report/report_reader.h"

/* A test suite for each group and a test case for each case, as far as 30 MB allow; cases beyond
 * that are folded into tests that pass or fail for them. Writes nothing for a bad report. */
bool junit_write(FILE *out, struct report_reader *reader, struct error *error);

#endif
