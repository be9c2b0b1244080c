#include "raid.h"

/* What a move spent inside the rim is worth. */
static double inside_rate(const struct weights *weights, const struct hunt *hunt,
                          const struct constants *constants)
{
    struct point size = plus(minus(hunt->box.high, hunt->box.low), (struct point){1, 1});
    double density = (double)hunt->remaining / size.x / size.y;
    double worth = constants->inside_worth * (1 - constants->thinness_loss / min(size.x, size.y));
    return weights->zone[BAND_MIDDLE][BAND_MIDDLE] * worth * density;
}

/* A run from a rim cell is worth that cell's weight less the inside rate, plus the discounted run
 * from the next cell if that pays. So one walk backwards values every start. */
struct raid raid_plan(const struct weights *weights, const struct hunt *hunt,
                      const struct constants *constants)
{
    int length = rim_length(hunt->box);
    double rate = inside_rate(weights, hunt, constants);
    double discount = 1 - 1 / (constants->horizon + constants->horizon_a_rim_cell * length);
    double delay = constants->delay + constants->delay_a_rim_cell * length;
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
            double time =
                delay + trip + constants->delay_a_rook_step * rook_steps(hunt->hedgehog, cell);
            double haul =
                run + constants->entry_bonus * weight - constants->trip_loss * rate * trip;
            if (haul > best.gain * time)
                best = (struct raid){cell, haul / time};
        }
    }
    return best;
}
