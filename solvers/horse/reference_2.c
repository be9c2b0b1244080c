/* @horse-reference-2: the planner, with constants that never change.
 *
 * FROZEN. Scores are relative to this program's moves. A change to the planner must leave them as
 * they are, so a new idea needs a constant whose value here turns it off. */
#include "planner/planner.h"

int main(void)
{
    static const struct constants constants = {
#define CONSTANT(name, least, most, reference, best) .name = (reference),
#include "planner/constants.def"
#undef CONSTANT
    };
    return planner_play(&constants);
}
