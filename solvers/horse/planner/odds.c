#include "odds.h"

/* Relative to the heaviest zone. It keeps a long game from rounding a possible cell to nothing. */
static const double LEAST_WEIGHT = 1e-12;

static int band_member(enum band band, int low, int high)
{
    return band == BAND_LOW ? low : band == BAND_HIGH ? high : min(low + 1, high);
}

static struct point zone_member(struct box box, enum band row, enum band col)
{
    return (struct point){band_member(col, box.low.x, box.high.x),
                          band_member(row, box.low.y, box.high.y)};
}

/* The chance of the latest step from `origin`. A stand is as likely anywhere, so it is left out. */
static double wanderer_chance(const struct hunt *hunt, struct point origin)
{
    if (is_same(hunt->heard, (struct point){0, 0}))
        return 1;
    struct point was = plus(origin, hunt->drift);
    return 1.0 / ((was.x > 0) + (was.x < hunt->cols - 1) + (was.y > 0) + (was.y < hunt->rows - 1));
}

static double runner_chance(const struct hunt *hunt, struct point origin, struct point heading)
{
    if (is_same(hunt->heard, (struct point){0, 0}))
        return 0;
    if (hunt->moves == 1)
        return wanderer_chance(hunt, origin);
    if (is_same(hunt->heard, heading))
        return 1;
    return hunt_is_inside(hunt, plus(origin, heading)) ? 0 : 0.5;
}

static void normalise(struct odds *odds)
{
    double heaviest = 0;
    for (int row = 0; row < BANDS; row++) {
        for (int col = 0; col < BANDS; col++) {
            double weight = odds->wanderer.zone[row][col] + odds->runner.zone[row][col];
            heaviest = weight > heaviest ? weight : heaviest;
        }
    }
    for (int row = 0; row < BANDS; row++) {
        for (int col = 0; col < BANDS; col++) {
            double weight = odds->wanderer.zone[row][col] / heaviest;
            odds->wanderer.zone[row][col] = weight > LEAST_WEIGHT ? weight : LEAST_WEIGHT;
            odds->runner.zone[row][col] /= heaviest;
        }
    }
}

static void note_heading(struct odds *odds, const struct hunt *hunt)
{
    if (is_same(hunt->heard, (struct point){0, 0})) {
        odds->stands++;
    } else if (hunt->moves > 1 && !is_same(hunt->heard, odds->heading)) {
        odds->has_turned = true;
        odds->has_reversed = is_same(plus(hunt->heard, odds->heading), (struct point){0, 0});
    }
    odds->heading = hunt->heard;
}

void odds_update(struct odds *odds, const struct hunt *hunt)
{
    if (hunt->moves == 0) {
        struct weights even = {hunt->box, {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}};
        *odds = (struct odds){.wanderer = even, .runner = even};
        return;
    }
    struct odds before = *odds;
    odds->wanderer.box = odds->runner.box = hunt->box;
    for (int row = 0; row < BANDS; row++) {
        for (int col = 0; col < BANDS; col++) {
            struct point cell = zone_member(hunt->box, row, col), origin = minus(cell, hunt->heard);
            odds->wanderer.zone[row][col] =
                weight_of(&before.wanderer, cell) * wanderer_chance(hunt, origin);
            odds->runner.zone[row][col] =
                weight_of(&before.runner, cell) * runner_chance(hunt, origin, before.heading);
        }
    }
    normalise(odds);
    note_heading(odds, hunt);
}

double weights_total(const struct weights *weights, const struct hunt *hunt)
{
    double inside = weights->zone[BAND_MIDDLE][BAND_MIDDLE];
    double total = inside * (double)hunt->remaining;
    for (int place = 0, length = rim_length(hunt->box); place < length; place++) {
        struct point cell = rim_cell(hunt->box, place);
        if (hunt_is_possible(hunt, cell))
            total += weight_of(weights, cell) - inside;
    }
    return total;
}
