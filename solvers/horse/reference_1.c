/* @horse-reference-1: always heads for the possible cell that it can call on soonest.
 *
 * FROZEN. Every score is relative to this program's moves, so they must never change: a better
 * reference gets a new number. That is also why it shares no code with the other solvers.
 *
 * A heard step shifts every possible cell alike. So the set stays where the horse may have started,
 * and the hedgehog is shifted the other way, by the drift: the sum of the steps heard. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct point {
    int x, y;
};

/* The cells where the horse may have started. Coordinates count from 0. */
struct set {
    int rows, cols;
    bool *dropped;          /* row by row */
    int *in_row, *in_col;   /* how many cells of each line remain */
    struct point low, high; /* the bounding box, inclusive; low passes high once the set is empty */
};

static int max(int a, int b)
{
    return a > b ? a : b;
}

static int min(int a, int b)
{
    return a < b ? a : b;
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

static bool set_init(struct set *set, int rows, int cols)
{
    *set = (struct set){.rows = rows, .cols = cols, .high = {cols - 1, rows - 1}};
    set->dropped = calloc((size_t)rows * cols, sizeof *set->dropped);
    set->in_row = calloc(rows, sizeof *set->in_row);
    set->in_col = calloc(cols, sizeof *set->in_col);
    if (!set->dropped || !set->in_row || !set->in_col)
        return false;
    for (int y = 0; y < rows; y++)
        set->in_row[y] = cols;
    for (int x = 0; x < cols; x++)
        set->in_col[x] = rows;
    return true;
}

static void set_free(struct set *set)
{
    free(set->dropped);
    free(set->in_row);
    free(set->in_col);
}

static bool set_is_empty(const struct set *set)
{
    return set->low.x > set->high.x || set->low.y > set->high.y;
}

static bool set_has(const struct set *set, int x, int y)
{
    return x >= set->low.x && x <= set->high.x && y >= set->low.y && y <= set->high.y &&
           !set->dropped[(size_t)y * set->cols + x];
}

static void set_drop(struct set *set, int x, int y)
{
    if (!set_has(set, x, y))
        return;
    set->dropped[(size_t)y * set->cols + x] = true;
    set->in_row[y]--;
    set->in_col[x]--;
    while (!set_is_empty(set) && set->in_col[set->low.x] == 0)
        set->low.x++;
    while (!set_is_empty(set) && set->in_col[set->high.x] == 0)
        set->high.x--;
    while (!set_is_empty(set) && set->in_row[set->low.y] == 0)
        set->low.y++;
    while (!set_is_empty(set) && set->in_row[set->high.y] == 0)
        set->high.y--;
}

/* Drops the line of cells, if any, that the latest step has carried out of the valley. */
static void set_drop_outside(struct set *set, struct point drift)
{
    int col = drift.x > 0 ? set->cols - drift.x : -drift.x - 1;
    int row = drift.y > 0 ? set->rows - drift.y : -drift.y - 1;
    if (col >= set->low.x && col <= set->high.x)
        for (int y = set->low.y; y <= set->high.y; y++)
            set_drop(set, col, y);
    if (row >= set->low.y && row <= set->high.y)
        for (int x = set->low.x; x <= set->high.x; x++)
            set_drop(set, x, row);
}

/* Four times the squared distance from the centre of the bounding box, which is an integer. */
static int64_t remoteness(const struct set *set, int x, int y)
{
    int64_t dx = 2 * x - set->low.x - set->high.x;
    int64_t dy = 2 * y - set->low.y - set->high.y;
    return dx * dx + dy * dy;
}

/* Picks among the cells that take exactly `moves` moves to call on; false if there are none.
 * The scan goes by y, then x, so keeping the first of equals is the last tie-break. */
static bool pick_target(const struct set *set, struct point from, int moves, struct point *target)
{
    int64_t best = -1;
    for (int y = max(from.y - moves, set->low.y); y <= min(from.y + moves, set->high.y); y++) {
        bool whole_row = moves == 1 || abs(y - from.y) == moves;
        int first = whole_row ? max(from.x - moves, set->low.x) : from.x - moves;
        int last = min(from.x + moves, set->high.x);
        for (int x = first; x <= last; x += whole_row ? 1 : 2 * moves) {
            if (set_has(set, x, y) && remoteness(set, x, y) > best) {
                best = remoteness(set, x, y);
                *target = (struct point){x, y};
            }
        }
    }
    return best >= 0;
}

/* Returns false if the judge's answers fit no horse. */
static bool play(struct set *set, struct point hedgehog)
{
    struct point drift = {0, 0};
    int moves = 1;
    while (!set_is_empty(set)) {
        struct point from = {hedgehog.x - drift.x, hedgehog.y - drift.y};
        struct point target = from;
        /* His step and the horse's bring no cell more than two moves nearer. */
        moves = max(1, moves - 2);
        while (!pick_target(set, from, moves, &target))
            moves++;

        struct point step = {sign(target.x - from.x), sign(target.y - from.y)};
        printf("%d %d %d\n", step.x, step.y, set_has(set, from.x + step.x, from.y + step.y));
        fflush(stdout);
        set_drop(set, from.x + step.x, from.y + step.y);
        hedgehog = (struct point){hedgehog.x + step.x, hedgehog.y + step.y};

        int found;
        struct point heard;
        if (scanf("%d %d %d", &found, &heard.x, &heard.y) != 3 || found)
            return true;
        drift = (struct point){drift.x + sign(heard.x), drift.y + sign(heard.y)};
        set_drop_outside(set, drift);
    }
    return false;
}

static int play_case(void)
{
    int rows, cols, x, y;
    if (scanf("%d %d %d %d", &rows, &cols, &x, &y) != 4)
        return EXIT_SUCCESS;

    struct set set = {0};
    const char *failure = NULL;
    if (x < 1 || x > cols || y < 1 || y > rows)
        failure = "the hedgehog is outside the valley";
    else if (!set_init(&set, rows, cols))
        failure = "out of memory";
    else if (!play(&set, (struct point){x - 1, y - 1}))
        failure = "no horse fits the judge's answers";
    set_free(&set);
    if (failure)
        fprintf(stderr, "horse-reference-1: %s\n", failure);
    return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(void)
{
    const char *reuse = getenv("FOGTRAP_REUSE");
    if (!reuse || strcmp(reuse, "1") != 0)
        return play_case();
    int status = EXIT_SUCCESS;
    for (char seed[32]; status == EXIT_SUCCESS && scanf("%31s", seed) == 1;)
        status = play_case();
    return status;
}
