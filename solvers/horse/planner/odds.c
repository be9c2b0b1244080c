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

static bool is_stand(struct point step)
{
    return is_same(step, (struct point){0, 0});
}

/* The chance of the latest step from `origin`. A stand is as likely anywhere, so it is left out. */
static double wanderer_chance(const struct hunt *hunt, struct point origin)
{
    if (is_stand(hunt->heard))
        return 1;
    struct point was = plus(origin, hunt->drift);
    return 1.0 / ((was.x > 0) + (was.x < hunt->cols - 1) + (was.y > 0) + (was.y < hunt->rows - 1));
}

static double runner_chance(const struct hunt *hunt, struct point origin, struct point heading)
{
    if (is_stand(hunt->heard))
        return 0;
    if (hunt->moves == 1)
        return wanderer_chance(hunt, origin);
    if (is_same(hunt->heard, heading))
        return 1;
    return hunt_is_inside(hunt, plus(origin, heading)) ? 0 : 0.5;
}

/* `due` is what the routine has in this place. */
static double routine_chance(const struct hunt *hunt, struct point cell, struct point due,
                             int length)
{
    if (hunt->moves <= length)
        return 1.0 / 5; /* four steps and the stand */
    if (is_same(hunt->heard, due))
        return 1;
    if (is_stand(hunt->heard))
        return !hunt_is_inside(hunt, plus(cell, due));
    /* The stands in this place were this step, blocked: the cell is on that side of the box. */
    return is_stand(due) && !box_has(hunt->box, plus(cell, hunt->heard));
}

/* `left_out` is the chance of standing, or of not, that the wanderer's weights leave out. */
static void update_routine(struct routine *routine, double left_out, const struct hunt *hunt)
{
    int length = routine->length;
    struct point *due = &routine->steps[(hunt->moves - 1) % length];
    struct weights before = routine->weights;
    routine->weights.box = hunt->box;
    for (int row = 0; row < BANDS; row++) {
        for (int col = 0; col < BANDS; col++) {
            struct point cell = zone_member(hunt->box, row, col);
            routine->weights.zone[row][col] =
                weight_of(&before, cell) * routine_chance(hunt, cell, *due, length) / left_out;
        }
    }
    if (is_stand(*due))
        *due = hunt->heard;
}

static double heaviest_zone(const struct weights *weights)
{
    double heaviest = 0;
    for (int row = 0; row < BANDS; row++)
        for (int col = 0; col < BANDS; col++)
            heaviest = larger(heaviest, weights->zone[row][col]);
    return heaviest;
}

/* Drops the routines that the latest step rules out: against a wanderer, soon all of them. */
static void update_routines(struct odds *odds, const struct hunt *hunt)
{
    double stand_chance = (odds->stands + 0.5) / hunt->moves;
    double left_out = is_stand(hunt->heard) ? stand_chance : 1 - stand_chance;
    int kept = 0;
    for (int i = 0; i < odds->routine_count; i++) {
        update_routine(&odds->routines[i], left_out, hunt);
        if (heaviest_zone(&odds->routines[i].weights) > 0)
            odds->routines[kept++] = odds->routines[i];
    }
    odds->routine_count = kept;
}

static void divide(struct weights *weights, double divisor, double least)
{
    for (int row = 0; row < BANDS; row++)
        for (int col = 0; col < BANDS; col++)
            weights->zone[row][col] = larger(weights->zone[row][col] / divisor, least);
}

static void normalise(struct odds *odds)
{
    double heaviest = larger(heaviest_zone(&odds->wanderer), heaviest_zone(&odds->runner));
    for (int i = 0; i < odds->routine_count; i++)
        heaviest = larger(heaviest, heaviest_zone(&odds->routines[i].weights));
    divide(&odds->wanderer, heaviest, LEAST_WEIGHT);
    divide(&odds->runner, heaviest, 0);
    for (int i = 0; i < odds->routine_count; i++)
        divide(&odds->routines[i].weights, heaviest, 0);
}

static void note_heading(struct odds *odds, const struct hunt *hunt)
{
    if (is_stand(hunt->heard)) {
        odds->stands++;
    } else if (hunt->moves > 1 && !is_same(hunt->heard, odds->heading)) {
        odds->has_turned = true;
        odds->has_reversed = is_stand(plus(hunt->heard, odds->heading));
    }
    odds->heading = hunt->heard;
}

void odds_update(struct odds *odds, const struct hunt *hunt)
{
    if (hunt->moves == 0) {
        struct weights even = {hunt->box, {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}};
        *odds = (struct odds){.wanderer = even, .runner = even};
        for (int length = 2; length <= LONGEST_ROUTINE; length++)
            odds->routines[odds->routine_count++] =
                (struct routine){.weights = even, .length = length};
        return;
    }
    struct weights wanderer = odds->wanderer, runner = odds->runner;
    odds->wanderer.box = odds->runner.box = hunt->box;
    for (int row = 0; row < BANDS; row++) {
        for (int col = 0; col < BANDS; col++) {
            struct point cell = zone_member(hunt->box, row, col), origin = minus(cell, hunt->heard);
            odds->wanderer.zone[row][col] =
                weight_of(&wanderer, cell) * wanderer_chance(hunt, origin);
            odds->runner.zone[row][col] =
                weight_of(&runner, cell) * runner_chance(hunt, origin, odds->heading);
        }
    }
    update_routines(odds, hunt);
    normalise(odds);
    note_heading(odds, hunt);
}

double weights_total(const struct weights *weights, const struct hunt *hunt)
{
    double total = 0;
    size_t inside = hunt->remaining;
    for (int place = 0, length = rim_length(hunt->box); place < length; place++) {
        struct point cell = rim_cell(hunt->box, place);
        if (hunt_is_possible(hunt, cell)) {
            total += weight_of(weights, cell);
            inside--;
        }
    }
    return total + weights->zone[BAND_MIDDLE][BAND_MIDDLE] * (double)inside;
}

const struct weights *odds_likely_routine(const struct odds *odds, const struct hunt *hunt,
                                          double least_odds)
{
    if (odds->routine_count == 0)
        return NULL;
    const struct weights *likeliest = NULL;
    double most =
        least_odds * (weights_total(&odds->wanderer, hunt) + weights_total(&odds->runner, hunt));
    for (int i = 0; i < odds->routine_count; i++) {
        double total = weights_total(&odds->routines[i].weights, hunt);
        if (total > most) {
            most = total;
            likeliest = &odds->routines[i].weights;
        }
    }
    return likeliest;
}
