#ifndef FOGTRAP_VIEW_CSV_H
#define FOGTRAP_VIEW_CSV_H

#include <stdio.h>

#include "report/report_reader.h"

/* A header and a row for each case. Writes nothing for a bad report. */
bool csv_write(FILE *out, struct report_reader *reader, struct error *error);

#endif
