/* The page in view/page/, with a document inside it. */
#ifndef FOGTRAP_VIEW_HTML_H
#define FOGTRAP_VIEW_HTML_H

#include "report/report_reader.h"
#include "view/document.h"

/* With a reader, whose cases have been checked, the page also has the report's cases and games.
 * Writes nothing if it fails. */
bool html_write(FILE *out, const struct document *document, struct report_reader *reader,
                struct error *error);

#endif
