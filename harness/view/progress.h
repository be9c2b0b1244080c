/* How far a long job is, on standard error: one line that changes on a terminal, a few plain
 * lines in a log, and nothing for a short job. */
#ifndef FOGTRAP_VIEW_PROGRESS_H
#define FOGTRAP_VIEW_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
    const char *unit; /* "cases" */
    size_t done_before;
    int64_t started_us, due_us;
    bool on_screen;
};

struct progress progress_start(const char *unit, size_t done_before);

/* Whether it is time for progress_show. */
bool progress_is_due(const struct progress *progress);

/* `standing` goes between the count and the time left. A `total` of 0 is unknown. */
void progress_show(struct progress *progress, size_t done, size_t total, const char *standing);

/* Clears the line; call it before printing anything else. Showing may go on afterwards. */
void progress_clear(struct progress *progress);

#endif
