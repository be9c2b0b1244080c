#include "raid.h"

/* Tuned on simulated games, together with the constants of forage.c. Times are in moves. */
static const double INSIDE_WORTH = 2.1; /* above 1: the rim may yet be ruled out for free */
static const double HORIZON = 4.0, HORIZON_A_RIM_CELL = 0.15;
static const double DELAY = 6.3, DELAY_A_RIM_CELL = 0.32;
static const double DELAY_A_ROOK_STEP = 0.5;
static const double ENTRY_BONUS = 0.75; /* the first call of a run is the surest */
static const double TRIP_LOSS = 0.85;   /* the share of the inside rate that travel gives up */

/* What a move spent inside the rim is worth. */
static double inside_rate(const struct weights *weights, const struct hunt *hunt)
{
    struct point size = plus(minus(hunt->box.high, hunt->box.low), (struct point){1, 1});
    double density = (double)hunt->remaining / size.x / size.y;
    return weights->zone[BAND_MIDDLE][BAND_MIDDLE] * INSIDE_WORTH * density;
}

/* A run from a rim cell is worth that cell's weight less the inside rate, plus the discounted run
 * from the next cell if that pays. So one walk backwards values every start. */
struct raid raid_plan(const struct weights *weights, const struct hunt *hunt)
{
    int length = rim_length(hunt->box);
    double rate = inside_rate(weights, hunt);
    double discount = 1 - 1 / (HORIZON + HORIZON_A_RIM_CELL * length);
    double delay = DELAY + DELAY_A_RIM_CELL * length;
    bool is_loop = hunt->box.low.x < hunt->box.high.x && hunt->box.low.y < hunt->box.high.y;

    struct raid best = {.gain = 0};
    for (int way = 0; way < 2; way++) {
        double run = 0;
        /* The half lap extra values the runs that cross place 0. */
        for (int i = is_loop ? -length / 2 : 0; i < length; i++) {
            int place = i < 0 ? i + length : i;
            struct point cell = rim_cell(hunt->box, way ? length - 1 - place : place);
            bool is_possible = hunt_is_possible(hunt, cell);
            run = (run > 0 ? discount * run : 0) - rate;
            if (!is_possible)
                continue;
            double weight = weight_of(weights, cell);
            run += weight;
            int trip = max(king_moves(hunt->hedgehog, cell), 1) - 1;
            double time = delay + trip + DELAY_A_ROOK_STEP * rook_steps(hunt->hedgehog, cell);
            double haul = run + ENTRY_BONUS * weight - TRIP_LOSS * rate * trip;
            if (haul > best.gain * time)
                best = (struct raid){cell, haul / time};
        }
    }
    return best;
}
