/* Finished cases, in any order, until they become a report. They lie in a journal on disk; memory
 * holds 16 bytes for each. A case's *place* is its position in the report. */
#ifndef FOGTRAP_REPORT_RESULT_STORE_H
#define FOGTRAP_REPORT_RESULT_STORE_H

#include <jansson.h>

#include "base/buffer.h"

struct ledger;

/* `head` is a report's head; the ledger shares it, and needs its scenario and summary.groups. */
struct ledger *ledger_new(json_t *head, size_t places);

/* Gives it a journal; call one of these once. The first has no name and cannot be resumed. The
 * second locks `path`, and with `resume` takes over the cases there, except JE ones and those that
 * SIGTERM or SIGKILL ended, if they are from the same `identity`: an object whose keys name, for
 * the user, what must not change. */
bool ledger_use_scratch(struct ledger *ledger, struct error *error);
bool ledger_use_journal(struct ledger *ledger, const char *path, const json_t *identity,
                        bool resume, struct error *error);

bool ledger_has(const struct ledger *ledger, size_t place);
size_t ledger_count(const struct ledger *ledger);

/* `moves` are packed; they go into `replays` if the case is among those that matter. */
bool ledger_add(struct ledger *ledger, size_t place, const json_t *item, struct span moves,
                struct error *error);

/* The first place, from `from` on, of a case that did not pass; SIZE_MAX if there is none. */
size_t ledger_next_failure(const struct ledger *ledger, size_t from);

/* A new copy of a case that the ledger has. */
json_t *ledger_case(const struct ledger *ledger, size_t place, struct error *error);

/* Forgets the cases from that place on. */
void ledger_truncate(struct ledger *ledger, size_t places);

/* Brings the head's summary up to date. */
void ledger_summarize(struct ledger *ledger);

/* Summarizes, adds `replays`, and replaces the file (see os/output.h). */
bool ledger_write_report(struct ledger *ledger, const char *path, struct error *error);

/* Keeps a named journal if it has cases and `keep` is set. Takes NULL. */
void ledger_close(struct ledger *ledger, bool keep);

#endif
