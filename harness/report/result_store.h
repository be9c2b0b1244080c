/* Finished cases, in any order, until they become a report. They lie in a journal on disk; memory
 * holds 16 bytes for each. A case's *place* is its position in the report. */
#ifndef FOGTRAP_REPORT_RESULT_STORE_H
#define FOGTRAP_REPORT_RESULT_STORE_H

#include <jansson.h>

#include "base/buffer.h"

struct result_store;

/* `head` is a report's head; the store shares it, and needs its scenario and summary.groups. */
struct result_store *result_store_new(json_t *head, size_t places);

/* Gives it a journal; call one of these once. The first has no name and cannot be resumed. The
 * second locks `path`, and with `resume` takes over the cases there, except JE ones and those that
 * SIGTERM or SIGKILL ended, if they are from the same `identity`: an object whose keys name, for
 * the user, what must not change. */
bool result_store_use_scratch(struct result_store *store, struct error *error);
bool result_store_use_journal(struct result_store *store, const char *path, const json_t *identity,
                              bool resume, struct error *error);

bool result_store_has(const struct result_store *store, size_t place);
size_t result_store_count(const struct result_store *store);

/* `moves` are packed; they go into `replays` if the case is among those that matter. */
bool result_store_add(struct result_store *store, size_t place, const json_t *item,
                      struct span moves, struct error *error);

/* The first place, from `from` on, of a case that did not pass; SIZE_MAX if there is none. */
size_t result_store_next_failure(const struct result_store *store, size_t from);

/* A new copy of a case that the store has. */
json_t *result_store_case(const struct result_store *store, size_t place, struct error *error);

/* Forgets the cases from that place on. */
void result_store_truncate(struct result_store *store, size_t places);

/* Brings the head's summary up to date. */
void result_store_summarize(struct result_store *store);

/* Summarizes, adds `replays`, and replaces the file (see os/output.h). */
bool result_store_write_report(struct result_store *store, const char *path, struct error *error);

/* Keeps a named journal if it has cases and `keep` is set. Takes NULL. */
void result_store_close(struct result_store *store, bool keep);

#endif
