#include "report/cpu_wait.h"

#include <inttypes.h>
#include <string.h>

#define OPENING "The machine was busy: "

enum {
    CASE_WAIT_MS_LEAST = 100, /* five samples */
    TOTAL_WAIT_MS_LEAST = 500,
    STARVED_PERCENT_LEAST = 5,
};

void cpu_wait_add(struct cpu_wait *tally, const struct case_result *result)
{
    const struct case_usage *usage = &result->usage;
    tally->cases++;
    if (usage->cpu_wait_ms >= CASE_WAIT_MS_LEAST && usage->cpu_wait_ms >= usage->cpu_ms / 2) {
        tally->starved++;
        tally->cpu_ms += usage->cpu_ms;
        tally->wait_ms += usage->cpu_wait_ms;
    }
}

void cpu_wait_warn(const struct cpu_wait *tally, struct texts *warnings, struct arena *arena)
{
    size_t kept = 0;
    for (size_t i = 0; i < warnings->count; i++) {
        if (strncmp(warnings->items[i], OPENING, strlen(OPENING)) != 0)
            warnings->items[kept++] = warnings->items[i];
    }
    warnings->count = kept;
    if (tally->wait_ms < TOTAL_WAIT_MS_LEAST ||
        tally->starved * 100 < tally->cases * STARVED_PERCENT_LEAST)
        return;
    LIST_ADD(arena, *warnings,
             arena_printf(arena,
                          OPENING "in %" PRId64 " of %" PRId64
                                  " cases the solver spent %.0f%% of its time waiting for a CPU. "
                                  "One that watches the clock then does less than it could; lower "
                                  "-j, or stop other work.",
                          tally->starved, tally->cases,
                          100 * tally->wait_ms / (tally->wait_ms + tally->cpu_ms)));
}
