#ifndef FOGTRAP_VIEW_HTML_H
#define FOGTRAP_VIEW_HTML_H

#include <stdio.h>

#include "report/report_reader.h"

/* The page in view/page/, with a report or a comparison inside it. Writes nothing for a bad
 * report. */
bool html_write(FILE *out, struct report_reader *reader, struct error *error);

#endif
