/* How likely each possible cell is, given the steps heard, for three kinds of horse.
 *
 * A wanderer draws each step from those that stay inside, so beside a wall every step that it does
 * take is likelier. A runner keeps its heading until a wall blocks it. A horse with a routine
 * repeats a few steps, and stands when a wall blocks one.
 *
 * For each of them only walls tell cells apart, and only cells on the rim of the bounding box can
 * have met one. So nine numbers describe a valley of any size: four corners, four sides, the
 * inside. */
#ifndef SOLVERS_HORSE_PLANNER_ODDS_H
#define SOLVERS_HORSE_PLANNER_ODDS_H

#include "../hunt.h"

enum band {
    BAND_LOW,
    BAND_MIDDLE,
    BAND_HIGH,
    BANDS,
};

/* The weight of one cell in each zone of `box`. Only ratios mean anything. */
struct weights {
    struct box box;
    double zone[BANDS][BANDS]; /* by y, then x */
};

enum {
    LONGEST_ROUTINE = 8
};

struct routine {
    struct weights weights;
    int length;
    struct point steps[LONGEST_ROUTINE]; /* a stand, until a step is heard in that place */
};

struct odds {
    struct weights wanderer; /* never zero, so it covers any horse at all */
    struct weights runner;
    struct routine routines[LONGEST_ROUTINE]; /* of each length that fits the steps heard */
    int routine_count;
    struct point heading; /* the latest step heard */
    int stands;
    bool has_turned, has_reversed;
};

/* Must be called on every move from the first. */
void odds_update(struct odds *odds, const struct hunt *hunt);

/* The total over the possible cells. */
double weights_total(const struct weights *weights, const struct hunt *hunt);

/* The weights of the likeliest routine, if the odds on it against the other kinds are above
 * `least_odds`; else NULL. */
const struct weights *odds_likely_routine(const struct odds *odds, const struct hunt *hunt,
                                          double least_odds);

static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

static inline enum band band_of(int value, int low, int high)
{
    return value == low ? BAND_LOW : value == high ? BAND_HIGH : BAND_MIDDLE;
}

/* For a cell of the box, possible or not. */
static inline double weight_of(const struct weights *weights, struct point cell)
{
    struct box box = weights->box;
    return weights
        ->zone[band_of(cell.y, box.low.y, box.high.y)][band_of(cell.x, box.low.x, box.high.x)];
}

#endif
