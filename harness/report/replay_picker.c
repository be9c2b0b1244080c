#include "report/replay_picker.h"

#include <string.h>
#include <sys/param.h>

static bool scores_lower(const struct replay_pick *pick, const struct replay_pick *other)
{
    return pick->score != other->score ? pick->score < other->score : pick->excess > other->excess;
}

void replay_picker_add(struct replay_picker *picker, size_t place, const struct case_result *result)
{
    if (result->verdict != VERDICT_AC) {
        if (result->verdict != VERDICT_JE && picker->failure_count < REPLAYED_FAILURES)
            picker->failures[picker->failure_count++] = place;
        return;
    }
    double excess = result->cost / (result->reference_cost > 0 ? result->reference_cost : 1);
    struct replay_pick pick = {place, result->score, (float)excess};
    size_t at = picker->lowest_count;
    for (; at > 0 && scores_lower(&pick, &picker->lowest[at - 1]); at--)
        picker->lowest[at] = picker->lowest[at - 1];
    picker->lowest[at] = pick;
    picker->lowest_count = MIN(picker->lowest_count + 1, REPLAYED_PASSES);
}

size_t replay_picker_places(const struct replay_picker *picker, bool with_passes,
                            size_t places[REPLAYS_MAX])
{
    size_t count = picker->failure_count;
    memcpy(places, picker->failures, count * sizeof *places);
    for (size_t i = 0; with_passes && i < picker->lowest_count; i++)
        places[count++] = picker->lowest[i].place;
    return count;
}
