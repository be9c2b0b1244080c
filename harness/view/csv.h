#ifndef FOGTRAP_VIEW_CSV_H
#define FOGTRAP_VIEW_CSV_H

#include <stdio.h>

#include "report/report_reader.h"

/* A header and a row for each case. Writes nothing for a bad report. */
bool csv_write(FILE *out, struct report_reader *reader, struct error *error);

/* Each of these appends a cell and its comma. NULL and NAN give an empty one. */
void csv_add_text(struct buffer *row, const char *text);
void csv_add_number(struct buffer *row, double number);

/* Writes the row, and empties it. */
void csv_put_row(FILE *out, struct buffer *row);

#endif
