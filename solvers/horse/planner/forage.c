#include "forage.h"

#include <float.h>

enum {
    /* His step, the horse's, and his next. */
    SIGHT = 3,
    /* Planning walks the whole rim, so a longer rim than this is planned less often. */
    RIM_CELLS_A_MOVE = 128,
};

/* The weights round the hedgehog; 0 where the horse cannot be. */
struct view {
    double weight[2 * SIGHT + 1][2 * SIGHT + 1];
};

static double *seen(struct view *view, struct point offset)
{
    return &view->weight[offset.y + SIGHT][offset.x + SIGHT];
}

/* Returns false if no possible cell is within two moves. */
static bool look_around(struct view *view, const struct weights *weights, const struct hunt *hunt)
{
    bool any = false;
    for (int y = -SIGHT; y <= SIGHT; y++) {
        for (int x = -SIGHT; x <= SIGHT; x++) {
            struct point offset = {x, y}, cell = plus(hunt->hedgehog, offset);
            bool is_possible = hunt_is_possible(hunt, cell);
            *seen(view, offset) = is_possible ? weight_of(weights, cell) : 0;
            any |= is_possible && abs(x) < SIGHT && abs(y) < SIGHT;
        }
    }
    return any;
}

static double best_call(struct view *view, struct point from)
{
    double best = 0;
    for (int i = 0; i < KING_STEPS; i++)
        best = larger(best, *seen(view, plus(from, king_step(i))));
    return best;
}

/* The weight that he can expect to call on in the move after `step`. */
static double follow_up(struct view *view, struct point step, double stand_chance)
{
    static const struct point pushes[4] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    double called = *seen(view, step), pushed = 0;
    *seen(view, step) = 0;
    for (int i = 0; i < 4; i++)
        pushed += best_call(view, plus(step, pushes[i])) / 4;
    double expected = stand_chance * best_call(view, step) + (1 - stand_chance) * pushed;
    *seen(view, step) = called;
    return expected;
}

static int count_neighbours(struct view *view, struct point around)
{
    int count = 0;
    for (int i = 0; i < KING_STEPS; i++)
        count += *seen(view, plus(around, king_step(i))) > 0;
    return count - (*seen(view, around) > 0);
}

/* Central cells come first: walls take longest to say anything about them. */
static double remoteness(struct box box, struct point cell)
{
    double x = (2.0 * cell.x - box.low.x - box.high.x) / (box.high.x - box.low.x + 1);
    double y = (2.0 * cell.y - box.low.y - box.high.y) / (box.high.y - box.low.y + 1);
    return (x * x + y * y) * rim_length(box);
}

static double score_step(struct view *view, struct point step, struct raid raid,
                         const struct odds *odds, const struct hunt *hunt,
                         const struct constants *constants)
{
    struct point landing = plus(hunt->hedgehog, step);
    double weight = *seen(view, step);
    double stand_chance = odds->stands / (hunt->moves + 1.0);
    double position = constants->call_bonus * (weight > 0) +
                      constants->neighbour_bonus * count_neighbours(view, step) -
                      constants->remoteness_cost * remoteness(hunt->box, landing);
    double way_left = constants->king_move_cost * king_moves(landing, raid.entry) +
                      constants->rook_step_cost * rook_steps(landing, raid.entry) +
                      constants->missed_entry_cost * !is_same(landing, raid.entry);
    return weight + constants->follow_up_share * follow_up(view, step, stand_chance) +
           odds->wanderer.zone[BAND_MIDDLE][BAND_MIDDLE] * position - raid.gain * way_left;
}

static void refresh_raid(struct forage *forage, const struct odds *odds, const struct hunt *hunt,
                         const struct constants *constants)
{
    bool is_spent = forage->raid.gain > 0 && !hunt_is_possible(hunt, forage->raid.entry);
    if (is_spent || hunt->moves >= forage->next_plan) {
        forage->raid = raid_plan(&odds->wanderer, hunt, constants);
        forage->next_plan = hunt->moves + 1 + rim_length(hunt->box) / RIM_CELLS_A_MOVE;
    }
}

struct point forage_step(struct forage *forage, const struct odds *odds, const struct hunt *hunt,
                         const struct constants *constants)
{
    refresh_raid(forage, odds, hunt, constants);
    struct view view;
    bool is_lost = !look_around(&view, &odds->wanderer, hunt) && forage->raid.gain == 0;
    /* A horse that paces can keep him wavering between two goals. */
    bool is_stalled = hunt->moves - hunt->latest_call > max(hunt->rows, hunt->cols);
    if (is_lost || is_stalled)
        return chase_step(&forage->chase, &odds->wanderer, hunt);

    struct point best = {0, 0};
    double best_score = -DBL_MAX;
    for (int i = 0; i < KING_STEPS; i++) {
        struct point step = king_step(i);
        if (!hunt_is_inside(hunt, plus(hunt->hedgehog, step)))
            continue;
        double score = score_step(&view, step, forage->raid, odds, hunt, constants);
        if (score > best_score) {
            best_score = score;
            best = step;
        }
    }
    return best;
}
