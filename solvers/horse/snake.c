/* @horse-snake: sweeps the possible cells row by row. */
#include "dialogue.h"
#include "sweep.h"

static struct point choose_step(const struct hunt *hunt, void *sweep)
{
    if (hunt->moves == 0)
        *(struct sweep *)sweep = (struct sweep){0};
    return sweep_step(sweep, hunt);
}

int main(void)
{
    struct sweep sweep = {0};
    return dialogue_play(choose_step, &sweep);
}
