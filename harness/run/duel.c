#include "run/match.h"

void match_play_external(const struct match *match)
{
    outcome_blame(match->outcome, REASON_HARNESS, "this build cannot run external judges");
}
