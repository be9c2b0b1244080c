/* @cat-fence: walls off the border, in at most its 114 cells, however the cat moves.
 *
 * The first 12 blocks flank the six corners. Each later one takes the free border cell nearest to
 * the cat in a straight line. The cat never starts a step beside a free border cell, because it
 * never ends one beside more than the one that is then blocked:
 *
 * - It needs 17 steps to come within two of the border, so the flanks are in place by then.
 * - A cell next to a corner touches the corner and its two flanks: one free cell at most.
 * - Any other cell next to the border touches two border cells. If the cat came along the border,
 *   one of them touched its last cell too, and is blocked. If it came from further in, one of them
 *   lay straight ahead of its last cell, nearer than any other or else a flank, and is blocked. */
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RADIUS = 19,
    BORDER_CELLS = 6 * RADIUS,
};

struct cell {
    int r, c;
};

/* Border cells are numbered round the board, with a corner at each multiple of RADIUS. */
static struct cell border_cell(int number)
{
    static const struct cell directions[6] = {{0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}, {1, 0}};
    struct cell corner = directions[number / RADIUS];
    struct cell side = directions[(number / RADIUS + 2) % 6];
    int along = number % RADIUS;
    return (struct cell){RADIUS * corner.r + along * side.r, RADIUS * corner.c + along * side.c};
}

static bool flanks_corner(int number)
{
    return number % RADIUS == 1 || number % RADIUS == RADIUS - 1;
}

static int squared_distance(struct cell a, struct cell b)
{
    int r = a.r - b.r, c = a.c - b.c;
    return r * r + r * c + c * c;
}

static int choose_block(const bool blocked[BORDER_CELLS], struct cell cat)
{
    int nearest = 0, least = INT_MAX;
    for (int number = 0; number < BORDER_CELLS; number++) {
        if (blocked[number])
            continue;
        if (flanks_corner(number))
            return number;
        int distance = squared_distance(border_cell(number), cat);
        if (distance < least) {
            least = distance;
            nearest = number;
        }
    }
    return nearest;
}

/* Returns false at the end of input. */
static bool play_game(void)
{
    bool blocked[BORDER_CELLS] = {false};
    char word[4];
    while (scanf("%3s", word) == 1) {
        if (strcmp(word, "WIN") == 0)
            return true;
        struct cell cat;
        if (scanf("%d %d", &cat.r, &cat.c) != 2)
            break;
        int number = choose_block(blocked, cat);
        blocked[number] = true;
        struct cell block = border_cell(number);
        printf("BLOCK %d %d\n", block.r, block.c);
        fflush(stdout);
    }
    return false;
}

static bool play_case(void)
{
    int games, max_blocks;
    if (scanf("%d %d", &games, &max_blocks) != 2)
        return false;
    while (games > 0 && play_game())
        games--;
    return games == 0;
}

int main(void)
{
    if (!getenv("FOGTRAP_REUSE"))
        play_case();
    else
        while (scanf("%*s") != EOF && play_case()) /* after the seed, which it does not need */
            continue;
    return EXIT_SUCCESS;
}
