#include "report/replay_picker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

double replay_loss(const struct case_result *result)
{
    return result->cost - (isnan(result->reference_cost) ? 0 : result->reference_cost);
}

static int by_rank_and_loss(const void *one, const void *other)
{
    const struct loss_pick *a = one, *b = other;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->loss != b->loss)
        return a->loss > b->loss ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* The rank counts only kept cases. If a worse one of the family was dropped, so is this one. */
static void add_loss(struct replay_picker *picker, size_t place, const struct case_result *result)
{
    struct loss_pick pick = {place, hash_add(HASH_START, span_of(result->family)),
                             replay_loss(result), 0};
    for (struct loss_pick *kept = picker->losses; kept < picker->losses + picker->loss_count;
         kept++) {
        if (kept->family == pick.family)
            (kept->loss >= pick.loss ? &pick : kept)->rank++;
    }
    picker->losses[picker->loss_count++] = pick;
    qsort(picker->losses, picker->loss_count, sizeof pick, by_rank_and_loss);
    picker->loss_count = MIN(picker->loss_count, REPLAYED_LOSSES);
}

static bool scores_lower(const struct score_pick *pick, const struct score_pick *other)
{
    return pick->score != other->score ? pick->score < other->score : pick->excess > other->excess;
}

static void add_score(struct replay_picker *picker, size_t place, const struct case_result *result)
{
    double excess = result->cost / (result->reference_cost > 0 ? result->reference_cost : 1);
    struct score_pick pick = {place, result->score, (float)excess};
    size_t at = picker->lowest_count;
    for (; at > 0 && scores_lower(&pick, &picker->lowest[at - 1]); at--)
        picker->lowest[at] = picker->lowest[at - 1];
    picker->lowest[at] = pick;
    picker->lowest_count = MIN(picker->lowest_count + 1, REPLAYED_LOW_SCORES);
}

void replay_picker_add(struct replay_picker *picker, size_t place, const struct case_result *result)
{
    if (result->verdict != VERDICT_AC) {
        if (result->verdict != VERDICT_JE && picker->failure_count < REPLAYED_FAILURES)
            picker->failures[picker->failure_count++] = place;
        return;
    }
    if (replay_loss(result) > 0)
        add_loss(picker, place, result);
    add_score(picker, place, result);
}

size_t replay_picker_places(const struct replay_picker *picker, bool with_passes,
                            size_t places[REPLAYS_MAX])
{
    size_t count = picker->failure_count;
    memcpy(places, picker->failures, count * sizeof *places);
    for (size_t i = 0; with_passes && i < picker->loss_count; i++)
        places[count++] = picker->losses[i].place;
    for (size_t i = 0; with_passes && i < picker->lowest_count; i++) {
        size_t at = 0;
        while (at < count && places[at] != picker->lowest[i].place)
            at++;
        places[at] = picker->lowest[i].place;
        count += at == count;
    }
    return count;
}
