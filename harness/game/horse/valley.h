/* Cells of the valley, and the set of them where the horse can still be. */
#ifndef FOGTRAP_GAME_HORSE_VALLEY_H
#define FOGTRAP_GAME_HORSE_VALLEY_H

#include <stdbool.h>
#include <stdint.h>

/* A cell, counted from 1, or a step. */
struct point {
    int x, y;
};

struct valley {
    int rows, cols;
};

/* In the order that settles the adversary's last tie. */
enum stride {
    STRIDE_STAY,
    STRIDE_EAST,
    STRIDE_WEST,
    STRIDE_SOUTH,
    STRIDE_NORTH,
    STRIDE_COUNT,
};

extern const char *const stride_names[]; /* NULL-ended */
extern const struct point stride_steps[STRIDE_COUNT];

/* `step` is one of stride_steps. */
enum stride stride_of(struct point step);

struct point point_plus(struct point cell, struct point step);
bool valley_has(struct valley valley, struct point cell);

/* The cells that agree with every step heard and every vain call. They are stored by where each
 * horse started, so a step moves only `shift`. */
struct fog {
    struct valley valley;
    struct point shift;
    struct point low, high; /* the tight box round the starts that are left */
    int64_t count;
    bool *ruled_out;
    int *left_in_row, *left_in_col;
};

void fog_init(struct fog *fog, struct valley valley);
void fog_free(struct fog *fog);

/* Where a horse that is now on `cell` started. */
struct point fog_start_of(const struct fog *fog, struct point cell);

bool fog_has(const struct fog *fog, struct point cell);
void fog_drop(struct fog *fog, struct point cell);

/* Whether every possible horse can take the step. */
bool fog_can_shift(const struct fog *fog, struct point step);

/* Only by a step that fog_can_shift allows. */
void fog_shift(struct fog *fog, struct point step);

/* Shifts by any one stride, and drops the cells that it takes out of the valley. */
void fog_follow(struct fog *fog, struct point step);

/* The king's moves from `cell`, which may be outside the valley, to the nearest possible cell.
 * The fog is not empty. */
int fog_distance(const struct fog *fog, struct point cell);

#endif
