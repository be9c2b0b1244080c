/* random-hunter SALT: a horse solver that heads for a nearest possible cell, of those the farthest
 * from their centre, and breaks the remaining ties at random. Two salts give two equally good,
 * differently randomized solvers. With `blind` after the salt it ignores the centre, so that the
 * two have less in common. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "horse/dialogue.h"

struct hunter {
    struct random random;
    bool blind;
};

static int remoteness(struct box box, struct point cell)
{
    int dx = 2 * cell.x - box.low.x - box.high.x, dy = 2 * cell.y - box.low.y - box.high.y;
    return dx * dx + dy * dy;
}

static struct point choose(const struct hunt *hunt, void *state)
{
    struct hunter *hunter = state;
    struct point from = hunt->hedgehog, target = from;
    uint32_t ties = 0;
    int best = 0;
    for (int reach = 1; ties == 0; reach++) {
        for (int y = from.y - reach; y <= from.y + reach; y++) {
            for (int x = from.x - reach; x <= from.x + reach; x++) {
                struct point cell = {x, y};
                if (!hunt_is_possible(hunt, cell))
                    continue;
                int merit = hunter->blind ? 0 : remoteness(hunt->box, cell);
                if (merit > best) {
                    best = merit;
                    ties = 0;
                }
                if (merit == best && random_below(&hunter->random, ++ties) == 0)
                    target = cell;
            }
        }
    }
    return step_towards(from, target);
}

int main(int count, char **arguments)
{
    const char *seed = getenv("FOGTRAP_SOLVER_SEED");
    if (count < 2 || !seed)
        return EXIT_FAILURE;
    struct hunter hunter = {.random = random_stream(strtoull(seed, NULL, 10), arguments[1]),
                            .blind = count > 2 && strcmp(arguments[2], "blind") == 0};
    return dialogue_play(choose, &hunter);
}
