#include "game/horse/weights.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

/* The total is kept by adding and subtracting. Once it is this factor from 1 it is summed afresh
 * and made 1 again, so that the rounding of larger totals never shows in it. */
#define TOTAL_DRIFT_MAX 16

/* No weight may round to 0, which means that the state is gone. One this small matters only when
 * the chance of being unfound is as small. */
#define WEIGHT_MIN 0x1p-500

/* A zone is the cells that have the same walls beside them: one cell of a 3 x 3 valley. */
enum {
    ZONE_INNER = 4,
    ZONE_COUNT = 9,
    TURN_COUNT = 3,
};

struct weighted_state {
    double weight;
    struct course course;
};

/* What the policy does in one zone on one course. */
struct step_rule {
    bool known;
    int word; /* of the script */
    double chances[STRIDE_COUNT];
    struct course after[STRIDE_COUNT];
};

/* Of starts; empty if `low` is past `high`. */
struct box {
    struct point low, high;
};

static int place_of(const struct weights *weights, int x, int y)
{
    return (y - 1) * weights->fog.valley.cols + (x - 1);
}

void weights_init(struct weights *weights, struct valley valley, const json_t *setup)
{
    int area = valley.rows * valley.cols;
    *weights = (struct weights){
        .alive = 1,
        .total = 1,
        .behaviour = behaviour_of(setup, &horse_vocabulary),
        .rules =
            must_calloc((size_t)ZONE_COUNT * STRIDE_COUNT * TURN_COUNT, sizeof *weights->rules),
    };
    fog_init(&weights->fog, valley);
    for (struct point cell = {1, 1}; cell.y <= valley.rows; cell.y++) {
        for (cell.x = 1; cell.x <= valley.cols; cell.x++) {
            struct dice dice = {0};
            int layer = 0;
            do {
                struct horse_state state = policy_start(&weights->behaviour, valley, cell, &dice);
                if (layer == weights->layer_count)
                    weights->layers[weights->layer_count++] =
                        must_calloc(area, sizeof(struct weighted_state));
                weights->layers[layer++][place_of(weights, cell.x, cell.y)] =
                    (struct weighted_state){dice_chance(&dice) / area, state.course};
            } while (dice_advance(&dice));
            weights->state_count += layer;
        }
    }
    weights->inner_alike = weights->layer_count == 1;
}

void weights_free(struct weights *weights)
{
    for (int layer = 0; layer < weights->layer_count; layer++)
        free(weights->layers[layer]);
    free(weights->rules);
    free(weights->behaviour.script);
    fog_free(&weights->fog);
}

static void learn_rule(const struct weights *weights, int zone, struct course course,
                       struct step_rule *rule)
{
    struct dice dice = {0};
    do {
        struct horse_state state = {{1 + zone % 3, 1 + zone / 3}, course};
        enum stride stride = policy_step(&weights->behaviour, (struct valley){3, 3}, &state, &dice);
        rule->chances[stride] += dice_chance(&dice);
        rule->after[stride] = state.course;
    } while (dice_advance(&dice));
}

static const struct step_rule *rule_for(struct weights *weights, int zone, struct course course)
{
    const struct behaviour *behaviour = &weights->behaviour;
    int word = behaviour->script_size ? behaviour->script[behaviour->script_at] : 0;
    struct step_rule *rule =
        &weights->rules[((int)course.heading * TURN_COUNT + course.turn + 1) * ZONE_COUNT + zone];
    if (!rule->known || rule->word != word) {
        *rule = (struct step_rule){.known = true, .word = word};
        learn_rule(weights, zone, course, rule);
    }
    return rule;
}

/* The starts of the zone's states. */
static struct box box_of(const struct fog *fog, int zone)
{
    const int cols[] = {1, 2, fog->valley.cols, fog->valley.cols + 1};
    const int rows[] = {1, 2, fog->valley.rows, fog->valley.rows + 1};
    return (struct box){
        {MAX(fog->low.x, cols[zone % 3] - fog->shift.x),
         MAX(fog->low.y, rows[zone / 3] - fog->shift.y)},
        {MIN(fog->high.x, cols[zone % 3 + 1] - 1 - fog->shift.x),
         MIN(fog->high.y, rows[zone / 3 + 1] - 1 - fog->shift.y)},
    };
}

/* Runs a statement for each `state` that is left in a box; `x` and `y` are its start. */
#define FOR_STATES(weights, box)                                                                   \
    for (int layer = 0; (box).low.x <= (box).high.x && layer < (weights)->layer_count; layer++)    \
        for (int y = (box).low.y; y <= (box).high.y; y++)                                          \
            for (int x = (box).low.x; x <= (box).high.x; x++)                                      \
                for (struct weighted_state *state =                                                \
                         &(weights)->layers[layer][place_of(weights, x, y)];                       \
                     state && state->weight > 0; state = NULL)

/* Returns the total as it was, without the rounding that it had gathered. */
static double settle_total(struct weights *weights)
{
    double total = weights->total;
    if (total > 1.0 / TOTAL_DRIFT_MAX && total < TOTAL_DRIFT_MAX)
        return total;
    struct box all = {weights->fog.low, weights->fog.high};
    total = 0;
    FOR_STATES(weights, all)
    total += state->weight;
    FOR_STATES(weights, all)
    state->weight = MAX(state->weight / total, WEIGHT_MIN);
    weights->total = weights->state_count > 0;
    return total;
}

double weights_on(const struct weights *weights, struct point cell)
{
    if (!fog_has(&weights->fog, cell))
        return 0;
    struct point start = fog_start_of(&weights->fog, cell);
    double weight = 0;
    for (int layer = 0; layer < weights->layer_count; layer++)
        weight += weights->layers[layer][place_of(weights, start.x, start.y)].weight;
    return weight;
}

static void remove_state(struct weights *weights, struct weighted_state *state, struct point start)
{
    struct point cell = point_plus(start, weights->fog.shift);
    weights->total -= state->weight;
    weights->state_count--;
    state->weight = 0;
    if (weights_on(weights, cell) == 0)
        fog_drop(&weights->fog, cell);
}

void weights_call(struct weights *weights, struct point cell)
{
    if (!fog_has(&weights->fog, cell))
        return;
    struct point start = fog_start_of(&weights->fog, cell);
    struct box one = {start, start};
    double before = weights->total;
    FOR_STATES(weights, one)
    remove_state(weights, state, start);
    weights->alive *= settle_total(weights) / before;
}

static void add_chances(double *chances, const struct step_rule *rule, double weight)
{
    for (int stride = 0; stride < STRIDE_COUNT; stride++)
        chances[stride] += weight * rule->chances[stride];
}

enum stride weights_draw(struct weights *weights, uint64_t number)
{
    double chances[STRIDE_COUNT] = {0}, rest = weights->total, sum = 0;
    int rest_count = weights->state_count;
    for (int zone = 0; zone < ZONE_COUNT; zone++) {
        if (zone == ZONE_INNER && weights->inner_alike)
            continue;
        struct box box = box_of(&weights->fog, zone);
        FOR_STATES(weights, box)
        {
            add_chances(chances, rule_for(weights, zone, state->course), state->weight);
            rest -= state->weight;
            rest_count--;
        }
    }
    if (rest_count > 0 && rest > 0)
        add_chances(chances, rule_for(weights, ZONE_INNER, weights->inner_course), rest);

    for (int stride = 0; stride < STRIDE_COUNT; stride++)
        sum += chances[stride];
    double mark = (double)(number >> 11) * 0x1p-53 * sum;
    enum stride drawn = STRIDE_STAY;
    for (int stride = 0; stride < STRIDE_COUNT && mark >= 0; stride++) {
        if (chances[stride] > 0)
            drawn = stride;
        mark -= chances[stride];
    }
    return drawn;
}

void weights_follow(struct weights *weights, enum stride stride)
{
    /* Dividing every chance by that of the inner states leaves their weights as they are. */
    double inner = weights->inner_alike
                       ? rule_for(weights, ZONE_INNER, weights->inner_course)->chances[stride]
                       : 0;
    double scale = inner > 0 ? 1 / inner : 1;
    for (int zone = 0; zone < ZONE_COUNT; zone++) {
        if (zone == ZONE_INNER && inner > 0)
            continue;
        struct box box = box_of(&weights->fog, zone);
        FOR_STATES(weights, box)
        {
            const struct step_rule *rule = rule_for(weights, zone, state->course);
            if (rule->chances[stride] == 0) {
                remove_state(weights, state, (struct point){x, y});
                continue;
            }
            double weight = state->weight * (rule->chances[stride] * scale);
            weights->total += weight - state->weight;
            *state = (struct weighted_state){weight, rule->after[stride]};
            weights->inner_course = state->course;
        }
    }
    weights->inner_alike = true;
    fog_shift(&weights->fog, stride_steps[stride]);
    if (weights->behaviour.script_size)
        behaviour_next_word(&weights->behaviour);
    settle_total(weights);
}
