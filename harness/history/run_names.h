/* What @12, @last, @previous and @best stand for. */
#ifndef FOGTRAP_HISTORY_RUN_NAMES_H
#define FOGTRAP_HISTORY_RUN_NAMES_H

#include "history/history.h"
#include "report/report_reader.h"

/* What else the command line names. Zeroed, nothing: then the latest complete run decides. */
struct wanted_cases {
    struct report_reader *report; /* runs of its cases, or else of its scenario if it is a part */
    const struct scenario *scenario; /* runs of its cases, if there are any */
};

/* Whether the name is one of the three that depend on the wanted cases. */
bool run_name_is_relative(const char *name);

/* The @ is optional. Returns NULL, with the error set, if there is no such run. */
const struct past_run *run_named(const struct history *history, const char *name,
                                 struct wanted_cases wanted, struct error *error);

#endif
