/* One program on one case, inside a worker. */
#ifndef FOGTRAP_MATCH_MATCH_H
#define FOGTRAP_MATCH_MATCH_H

#include "match/transcript.h"
#include "os/supervisor.h"
#include "scenario/scenario.h"

struct match {
    struct supervisor *supervisor;
    const struct scenario *scenario; /* as in struct plan */
    const struct command *solver;
    struct limits limits;
    const json_t *setup;
    struct transcript *transcript; /* NULL if none is wanted */
    struct outcome *outcome;       /* zeroed at the start */
};

/* These leave nothing alive. If the supervisor is cancelled they return early, with any outcome. */
void match_play_built_in(const struct match *match);
void match_play_external(const struct match *match);

/* Blames the harness for errno, after process_tree_start or a pipe failed. */
void match_fail_start(const struct match *match, const struct command *command);

#endif
