/* Which games a report keeps for replay. What it picks from a whole run, it also picks from the
 * shard that has it, so a merge has the moves. */
#ifndef FOGTRAP_REPORT_REPLAY_PICKER_H
#define FOGTRAP_REPORT_REPLAY_PICKER_H

#include "report/case_result.h"

enum {
    REPLAYED_FAILURES = 10,
    REPLAYED_PASSES = 5,
    REPLAYS_MAX = REPLAYED_FAILURES + REPLAYED_PASSES,
};

struct replay_pick {
    size_t place;
    double score;
    float excess; /* its cost over the reference's, or with none its cost */
};

/* Zeroed, it has seen no case. */
struct replay_picker {
    size_t failures[REPLAYED_FAILURES], failure_count;
    struct replay_pick lowest[REPLAYED_PASSES + 1];
    size_t lowest_count;
};

/* Takes the cases in the report's order. */
void replay_picker_add(struct replay_picker *picker, size_t place,
                       const struct case_result *result);

/* The first failures, then the worst passes; among equals, the earlier. Returns how many. */
size_t replay_picker_places(const struct replay_picker *picker, bool with_passes,
                            size_t places[REPLAYS_MAX]);

#endif
