/* Opening the reports that a command line names. */
#ifndef FOGTRAP_CLI_INPUTS_H
#define FOGTRAP_CLI_INPUTS_H

#include "report/report_reader.h"

/* Opens what `name` stands for, and adds it to the manifest, which may be NULL. Close the input
 * even if this fails. */
bool open_input(struct input *input, const char *name, struct manifest *manifest,
                struct error *error);

/* The same, as a report or one of the `other_kinds`; see report_open_input. */
struct report_reader *open_report(const char *name, const char *const *other_kinds,
                                  struct manifest *manifest, struct error *error);

/* Opens the NULL-ended reports that a command sets side by side, so that a name such as @best picks
 * among runs of the others' cases. `readers` starts zeroed; close them even if this fails. */
bool open_reports(struct report_reader **readers, const char *const *names,
                  struct manifest *manifest, struct error *error);

/* Whether the name stands for a run in the history, and not for a file. */
bool names_a_run(const char *name);

#endif
