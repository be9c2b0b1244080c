#include "run/judge_warnings.h"

#include "scenario/generator.h"

const char *judge_warning_of(const struct outcome *outcome)
{
    if (outcome->facts.reason == REASON_NONE && outcome->facts.has_share &&
        !outcome->facts.has_cost)
        return "score_multiplier.txt sets the score but no cost, so compare, gate and race do not "
               "see it: set judge.objective to \"maximize\", or use --metric score.";
    return outcome->facts.has_unused_number
               ? "The judge gave partial points, and they were not counted: set judge.full_marks, "
                 "or judge.objective."
               : NULL;
}

void judge_warnings_add(struct report *report, const struct scenario *scenario)
{
    struct arena *arena = &report->arena;
    const struct totals *totals = &report->summary.totals;
    /* With no counts, so that a merge has each sentence once. */
    if (scenario->judge.has_objective && totals->costed < totals->passed)
        report_warn(
            report,
            arena_printf(arena,
                         "judge.objective is set, but the judge passed cases without giving a "
                         "number. fogtrap looked for %s.",
                         judge_number_place(&scenario->judge)));
    const json_t *unseeded = scenario_find_generator(scenario, true);
    if (unseeded) {
        struct buffer name = {0};
        generator_add_name(&name, unseeded);
        report_warn(report,
                    arena_printf(arena, "Cases share one input, since %s is not given {seed}.",
                                 arena_take(arena, &name)));
    }
}
