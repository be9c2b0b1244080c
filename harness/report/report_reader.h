/* Reads a report case by case, in any layout and key order, so that size costs no memory. */
#ifndef FOGTRAP_REPORT_REPORT_READER_H
#define FOGTRAP_REPORT_REPORT_READER_H

#include <jansson.h>

#include "base/error.h"

struct report_reader;

/* Fails unless the file is a whole report of a version that we know. "-" is standard input. */
struct report_reader *report_open(const char *path, struct error *error);

/* The same, but takes a comparison too: its head is all of it, and it has no cases. */
struct report_reader *report_open_any(const char *path, struct error *error);

/* The file, for messages. */
const char *report_reader_name(const struct report_reader *reader);

/* Everything but `cases`, with the types of its fields checked. The reader owns it. */
json_t *report_reader_head(const struct report_reader *reader);

/* Sets `*item` to the next case, checked, or to NULL after the last. The reader owns it until the
 * next call. Fails on a bad case, or if their number is not the summary's. */
bool report_next(struct report_reader *reader, json_t **item, struct error *error);

void report_rewind(struct report_reader *reader);

/* Takes NULL. */
void report_close(struct report_reader *reader);

#endif
