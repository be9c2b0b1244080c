#include "sweep.h"

struct point sweep_step(struct sweep *sweep, const struct hunt *hunt)
{
    for (;; sweep->place++) {
        int y = (int)(sweep->place / hunt->cols);
        int along = (int)(sweep->place % hunt->cols);
        struct point cell = {y % 2 == 0 ? along : hunt->cols - 1 - along, y};
        if (hunt_is_possible(hunt, cell))
            return step_towards(hunt->hedgehog, cell);
    }
}
