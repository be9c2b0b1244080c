/* @horse-snake: sweeps the possible cells row by row, turning at the end of each. */
#include "dialogue.h"

/* `state` is the place in the sweep before which every cell is ruled out. */
static struct point follow_sweep(const struct hunt *hunt, void *state)
{
    for (size_t *place = state;; ++*place) {
        int y = (int)(*place / hunt->cols);
        int along = (int)(*place % hunt->cols);
        struct point cell = {y % 2 == 0 ? along : hunt->cols - 1 - along, y};
        if (hunt_is_possible(hunt, cell))
            return step_towards(hunt->hedgehog, cell);
    }
}

int main(void)
{
    size_t place = 0;
    return dialogue_play(follow_sweep, &place);
}
