#include "planner.h"

#include "../dialogue.h"
#include "../sweep.h"
#include "chase.h"
#include "forage.h"
#include "intercept.h"
#include "tour.h"

struct plans {
    const struct constants *constants;
    struct odds odds;
    struct tour tour;
    struct chase chase;
    struct forage forage;
    struct sweep sweep;
};

/* The other plans are guesses that a contrary horse could stall. After this many moves the sweep
 * takes over for good, which bounds a game on 30 x 30 at 1,920 + 3,600 moves. */
static size_t patience(const struct hunt *hunt)
{
    return 2 * ((size_t)hunt->rows * hunt->cols + hunt->rows + hunt->cols);
}

/* True of a horse that stands, and of one that only dodges: a real walk soon costs a line. */
static bool walls_have_not_helped(const struct hunt *hunt)
{
    return hunt->remaining + hunt->calls == (size_t)hunt->rows * hunt->cols;
}

static struct point choose_step(const struct hunt *hunt, void *state)
{
    struct plans *plans = state;
    const struct constants *constants = plans->constants;
    if (hunt->moves == 0)
        *plans = (struct plans){.constants = constants};
    if ((size_t)hunt->moves >= patience(hunt))
        return sweep_step(&plans->sweep, hunt);
    odds_update(&plans->odds, hunt);
    if (walls_have_not_helped(hunt))
        return tour_step(&plans->tour, hunt);
    const struct weights *routine =
        odds_likely_routine(&plans->odds, hunt, constants->least_routine_odds);
    if (routine)
        return chase_step(&plans->chase, routine, hunt);
    if (intercept_applies(&plans->odds, hunt, constants))
        return intercept_step(&plans->odds, hunt, constants);
    return forage_step(&plans->forage, &plans->odds, hunt, constants);
}

int planner_play(const struct constants *constants)
{
    struct plans plans = {.constants = constants};
    return dialogue_play(choose_step, &plans);
}
