/* Which games a report keeps for replay. What it picks from a whole run, it also picks from the
 * shard that has it, so a merge has the moves: in each of the orders below, leaving cases out never
 * moves another case back. */
#ifndef FOGTRAP_REPORT_REPLAY_PICKER_H
#define FOGTRAP_REPORT_REPLAY_PICKER_H

#include "report/case_result.h"

enum {
    REPLAYED_FAILURES = 10,
    REPLAYED_LOSSES = 10,
    REPLAYED_LOW_SCORES = 5,
    REPLAYS_MAX = REPLAYED_FAILURES + REPLAYED_LOSSES + REPLAYED_LOW_SCORES,
};

struct loss_pick {
    size_t place;
    uint64_t family; /* a hash */
    double loss;
    size_t rank; /* how many of its family come before it */
};

struct score_pick {
    size_t place;
    double score;
    float excess; /* its cost over the reference's, or with none its cost */
};

/* Zeroed, it has seen no case. */
struct replay_picker {
    size_t failures[REPLAYED_FAILURES], failure_count;
    struct loss_pick losses[REPLAYED_LOSSES + 1];
    struct score_pick lowest[REPLAYED_LOW_SCORES + 1];
    size_t loss_count, lowest_count;
};

/* Of a passed case: its cost less the reference's, or with none its cost. */
double replay_loss(const struct case_result *result);

/* Takes the cases in the report's order. */
void replay_picker_add(struct replay_picker *picker, size_t place,
                       const struct case_result *result);

/* The first failures; then the greatest losses, every family's worst before any family's second;
 * then the lowest scores. Among equals, the earlier. Returns how many. */
size_t replay_picker_places(const struct replay_picker *picker, bool with_passes,
                            size_t places[REPLAYS_MAX]);

#endif
