/* Summaries for a pull request or a CI page. Every list is cut short, since those have limits. */
#ifndef FOGTRAP_VIEW_MARKDOWN_H
#define FOGTRAP_VIEW_MARKDOWN_H

#include <stdio.h>

#include "base/buffer.h"
#include "report/report_reader.h"

enum {
    MARKDOWN_ROWS_SHOWN = 30,
    MARKDOWN_CASES_SHOWN = 10,
};

/* Of a report or a comparison. Writes nothing for a bad report. */
bool markdown_write(FILE *out, struct report_reader *reader, struct error *error);

void markdown_add_comparison(struct buffer *out, const json_t *comparison);

#endif
