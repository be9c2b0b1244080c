#include "match/match.h"

#include <errno.h>
#include <string.h>

void match_play(const struct match *match)
{
    static void (*const players[])(const struct match *) = {
        [JUDGE_BUILT_IN] = builtin_match_play,
        [JUDGE_EXTERNAL] = external_match_play,
    };
    players[match->scenario->game->judge](match);
}

void match_fail_start(const struct match *match, const struct command *command)
{
    int failure = errno;
    match->outcome->facts.unstartable = status_of_errno(failure) == STATUS_BAD_INPUT;
    const char *hint = failure == ENOEXEC ? "; a script needs a #! line, and source needs compiling"
                       : failure == ENOENT ? "; it or its interpreter is missing"
                                           : "";
    outcome_blame(match->outcome, REASON_HARNESS, "%s: cannot run it: %s%s", command->words[0],
                  strerror(failure), hint);
}
