/* Writes a report with one case a line, so that the file reads and diffs well at any size. */
#ifndef FOGTRAP_REPORT_REPORT_WRITER_H
#define FOGTRAP_REPORT_REPORT_WRITER_H

#include "os/output.h"
#include "report/report_reader.h"

struct report_writer {
    struct output output;
    const char *separator;
};

/* Takes over the output, and writes all but the cases. End with report_writer_commit or
 * output_abandon. */
void report_writer_start(struct report_writer *writer, const struct report *report,
                         struct output output);

/* Takes the JSON of the next case, on one line. */
void report_writer_add(struct report_writer *writer, struct span json);

bool report_writer_commit(struct report_writer *writer, struct error *error);

/* Writes the reader's report without what varies between runs, to be kept as a baseline. */
bool report_write_lean(struct report_reader *reader, const char *path, struct error *error);

#endif
