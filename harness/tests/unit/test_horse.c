/* The horse's rules, checked from the dialogue alone. */
#include <sys/param.h>

#include "game/horse/weights.h"
#include "playing.h"

enum {
    SIDE_MAX = 9,
    MOVES = 120,
};

struct xy {
    int x, y;
};

static const struct xy strides[] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};

struct hunt {
    struct table table;
    int rows, cols;
    struct xy hedgehog, horse;
};

static struct xy plus(struct xy a, struct xy b)
{
    return (struct xy){a.x + b.x, a.y + b.y};
}

static bool same(struct xy a, struct xy b)
{
    return a.x == b.x && a.y == b.y;
}

static bool inside(const struct hunt *play, struct xy cell)
{
    return cell.x >= 1 && cell.x <= play->cols && cell.y >= 1 && cell.y <= play->rows;
}

static struct xy cell_in(const json_t *setup, const char *key)
{
    const json_t *cell = json_object_get(setup, key);
    return (struct xy){(int)json_integer_at(cell, "x"), (int)json_integer_at(cell, "y")};
}

static struct hunt open_random(int seed, const char *behaviour)
{
    struct hunt play = {
        .table = table_open("horse", seed,
                            "{\"rows\": {\"min\": 2, \"max\": %d}, "
                            "\"cols\": {\"min\": 2, \"max\": %d}, %s}",
                            SIDE_MAX, SIDE_MAX, behaviour),
    };
    play.rows = (int)json_integer_at(play.table.setup, "rows");
    play.cols = (int)json_integer_at(play.table.setup, "cols");
    play.hedgehog = cell_in(play.table.setup, "hedgehog");
    play.horse = cell_in(play.table.setup, "horse");
    char opening[64];
    snprintf(opening, sizeof opening, "%d %d\n%d %d\n", play.rows, play.cols, play.hedgehog.x,
             play.hedgehog.y);
    assert_string_equal(buffer_text(&play.table.reply), opening);
    assert_true(inside(&play, play.hedgehog));
    return play;
}

/* Makes a random legal move. Returns the place in `strides` of what was heard, or -1 for a find. */
static int wander(struct hunt *play, bool call)
{
    struct xy step;
    do
        step = (struct xy){roll(3) - 1, roll(3) - 1};
    while (!inside(play, plus(play->hedgehog, step)));
    play->hedgehog = plus(play->hedgehog, step);
    const char *reply = table_send(&play->table, "%d %d %d", step.x, step.y, call);
    for (int i = 0; i < 5; i++) {
        char line[32];
        snprintf(line, sizeof line, "0 %d %d\n", strides[i].x, strides[i].y);
        if (strcmp(line, reply) == 0)
            return i;
    }
    assert_string_equal(reply, "1 0 0\n");
    return -1;
}

/* The horse's cells and steps while nobody calls. */
struct trail {
    struct hunt play;
    struct xy cells[MOVES + 1];
    int steps[MOVES];
};

static struct trail trail_of(int seed, const char *behaviour)
{
    struct trail trail = {.play = open_random(seed, behaviour)};
    trail.cells[0] = trail.play.horse;
    for (int i = 0; i < MOVES; i++) {
        trail.steps[i] = wander(&trail.play, false);
        assert_true(trail.steps[i] >= 0);
        trail.cells[i + 1] = plus(trail.cells[i], strides[trail.steps[i]]);
        assert_true(inside(&trail.play, trail.cells[i + 1]));
    }
    table_close(&trail.play.table);
    return trail;
}

static void horse_is_found_exactly_by_a_call_on_its_cell_and_ignores_the_solver(void **state)
{
    (void)state;
    static const char *const behaviours[] = {
        "\"policy\": \"still\"",  "\"policy\": \"walk\"",   "\"policy\": \"lazy\"",
        "\"policy\": \"bounce\"", "\"policy\": \"border\"", "\"script\": [\"E\", \"N\", \"W\"]",
    };
    int finds = 0, silent_meetings = 0;
    for (int seed = 0; seed < 600; seed++) {
        const char *behaviour = behaviours[seed % COUNT_OF(behaviours)];
        struct trail trail = trail_of(seed, behaviour);
        struct hunt play = open_random(seed, behaviour);
        const struct game *game = play.table.game;
        for (int move = 0, calls = 0; move < MOVES && game->status == GAME_GOES_ON; move++) {
            bool call = roll(2);
            int heard = wander(&play, call);
            bool met = same(play.hedgehog, trail.cells[move]);
            calls += call;
            finds += met && call;
            silent_meetings += met && !call;
            assert_int_equal(heard, met && call ? -1 : trail.steps[move]);
            assert_int_equal(game->status, met && call ? GAME_WON : GAME_GOES_ON);
            assert_int_equal(game->cost, met && call ? move + 1 : 0);
            assert_int_equal(game->metrics[0], move + 1);
            assert_int_equal(game->metrics[1], calls);
        }
        table_close(&play.table);
    }
    assert_true(finds > 100 && silent_meetings > 100);
}

static void check_walker(const char *behaviour, double stand_chance)
{
    int stands = 0, steps[5] = {0}, taken[5][4] = {{0}}; /* by the number of open steps */
    for (int seed = 0; seed < 300; seed++) {
        struct trail trail = trail_of(seed, behaviour);
        for (int i = 0; i < MOVES; i++) {
            int open = 0, place = -1;
            for (int stride = 1; stride < 5; stride++) {
                if (stride == trail.steps[i])
                    place = open;
                open += inside(&trail.play, plus(trail.cells[i], strides[stride]));
            }
            if (place < 0)
                stands++;
            else
                steps[open]++, taken[open][place]++;
        }
    }
    if (stand_chance == 0)
        assert_int_equal(stands, 0);
    else
        assert_share(stands, 300 * MOVES, stand_chance);
    for (int open = 2; open <= 4; open++) {
        for (int place = 0; place < open; place++)
            assert_share(taken[open][place], steps[open], 1.0 / open);
    }
}

static void walk_is_uniform_and_never_stands(void **state)
{
    (void)state;
    check_walker("\"policy\": \"walk\"", 0);
    check_walker("\"max_moves\": 10000", 0);
}

static void lazy_stands_half_the_time(void **state)
{
    (void)state;
    check_walker("\"policy\": \"lazy\"", 0.5);
}

static void still_never_moves(void **state)
{
    (void)state;
    struct trail trail = trail_of(1, "\"policy\": \"still\"");
    for (int i = 0; i < MOVES; i++)
        assert_int_equal(trail.steps[i], 0);
}

static void bounce_turns_back_only_at_walls(void **state)
{
    (void)state;
    int first[5] = {0};
    for (int seed = 0; seed < 400; seed++) {
        struct trail trail = trail_of(seed, "\"policy\": \"bounce\"");
        first[trail.steps[0]]++;
        for (int i = 1; i < MOVES; i++) {
            struct xy ahead = strides[trail.steps[i - 1]], back = {-ahead.x, -ahead.y};
            bool open = inside(&trail.play, plus(trail.cells[i], ahead));
            assert_true(same(strides[trail.steps[i]], open ? ahead : back));
        }
    }
    for (int stride = 1; stride < 5; stride++)
        assert_share(first[stride], 400, 0.25);
}

static int gap_to_wall(const struct hunt *play, struct xy cell)
{
    return MIN(MIN(cell.x - 1, play->cols - cell.x), MIN(cell.y - 1, play->rows - cell.y));
}

static struct xy clockwise_from(const struct hunt *play, struct xy cell)
{
    if (cell.y == 1 && cell.x < play->cols)
        return (struct xy){cell.x + 1, cell.y};
    if (cell.x == play->cols && cell.y < play->rows)
        return (struct xy){cell.x, cell.y + 1};
    return cell.x > 1 ? (struct xy){cell.x - 1, cell.y} : (struct xy){cell.x, cell.y - 1};
}

static void border_goes_straight_to_a_nearest_wall_and_then_round(void **state)
{
    (void)state;
    int clockwise_trails = 0;
    for (int seed = 0; seed < 600; seed++) {
        struct trail trail = trail_of(seed, "\"policy\": \"border\"");
        const struct xy *cells = trail.cells;
        int gap = gap_to_wall(&trail.play, cells[0]);
        for (int i = 0; i < gap; i++)
            assert_int_equal(trail.steps[i], trail.steps[0]);
        bool clockwise = same(cells[gap + 1], clockwise_from(&trail.play, cells[gap]));
        clockwise_trails += clockwise;
        for (int i = gap; i < MOVES; i++) {
            assert_int_equal(gap_to_wall(&trail.play, cells[i]), 0);
            assert_true(
                same(cells[i + clockwise], clockwise_from(&trail.play, cells[i + !clockwise])));
        }
    }
    assert_share(clockwise_trails, 600, 0.5);
}

static void script_repeats_and_stands_at_walls(void **state)
{
    (void)state;
    static const int script[] = {1, 1, 3, 0, 2, 4, 4};
    for (int seed = 0; seed < 50; seed++) {
        struct trail trail =
            trail_of(seed, "\"script\": [\"E\", \"e\", \"S\", \"stay\", \"W\", \"N\", \"N\"]");
        for (int i = 0; i < MOVES; i++) {
            int wanted = script[i % COUNT_OF(script)];
            bool open = inside(&trail.play, plus(trail.cells[i], strides[wanted]));
            assert_int_equal(trail.steps[i], open ? wanted : 0);
        }
    }
}

/* Every real horse that agrees with the dialogue so far. */
struct herd {
    struct xy cells[SIDE_MAX * SIDE_MAX];
    int count;
};

static struct herd survivors(const struct hunt *play, const struct herd *herd, struct xy call,
                             struct xy step)
{
    struct herd left = {.count = 0};
    for (int i = 0; i < herd->count; i++) {
        if (!same(herd->cells[i], call) && inside(play, plus(herd->cells[i], step)))
            left.cells[left.count++] = plus(herd->cells[i], step);
    }
    return left;
}

static int distance_to_nearest(const struct herd *herd, struct xy from)
{
    int nearest = SIDE_MAX;
    for (int i = 0; i < herd->count; i++)
        nearest = MIN(nearest, MAX(abs(herd->cells[i].x - from.x), abs(herd->cells[i].y - from.y)));
    return nearest;
}

static void adversary_keeps_the_most_real_horses_and_the_farthest(void **state)
{
    (void)state;
    int heard_counts[5] = {0};
    for (int seed = 0; seed < 200; seed++) {
        struct hunt play = open_random(seed, "\"policy\": \"adversary\"");
        assert_null(json_object_get(play.table.setup, "horse"));
        struct herd herd = {.count = play.rows * play.cols};
        for (int i = 0; i < herd.count; i++)
            herd.cells[i] = (struct xy){1 + i % play.cols, 1 + i / play.cols};
        for (int move = 0; move < 1000 && herd.count > 0; move++) {
            bool call = roll(4);
            int heard = wander(&play, call), expected = -1, best_merit = 0;
            struct herd best = {.count = 0};
            for (int stride = 0; stride < 5; stride++) {
                struct herd left = survivors(&play, &herd, call ? play.hedgehog : (struct xy){0, 0},
                                             strides[stride]);
                int merit = left.count * 100 + distance_to_nearest(&left, play.hedgehog);
                if (left.count > 0 && merit > best_merit)
                    best = left, best_merit = merit, expected = stride;
            }
            assert_int_equal(heard, expected);
            heard_counts[MAX(heard, 0)] += heard >= 0;
            herd = best;
        }
        table_close(&play.table);
    }
    for (int stride = 0; stride < 5; stride++)
        assert_true(heard_counts[stride] > 100);
}

static void sizes_and_cells_are_uniform(void **state)
{
    (void)state;
    int rows[5] = {0}, pairs[6][6] = {{0}};
    for (int seed = 0; seed < 3600; seed++) {
        json_t *setup =
            setup_of("horse", "{\"rows\": {\"min\": 2, \"max\": 4}, \"cols\": 2}", seed);
        rows[json_integer_at(setup, "rows")]++;
        json_decref(setup);
        setup = setup_of("horse", "{\"rows\": 2, \"cols\": 3}", seed);
        struct xy a = cell_in(setup, "hedgehog"), b = cell_in(setup, "horse");
        pairs[(a.y - 1) * 3 + a.x - 1][(b.y - 1) * 3 + b.x - 1]++;
        json_decref(setup);
    }
    for (int side = 2; side <= 4; side++)
        assert_share(rows[side], 3600, 1.0 / 3);
    for (int i = 0; i < 36; i++)
        assert_share(pairs[i / 6][i % 6], 3600, 1.0 / 36);
}

/* The horse stands one step east of the hedgehog. */
static struct table open_beside(const char *more_keys)
{
    return table_open("horse", 0,
                      "{\"rows\": 2, \"cols\": 3, \"hedgehog\": {\"x\": 1, \"y\": 1}, "
                      "\"horse\": {\"x\": 2, \"y\": 1}, \"policy\": \"still\"%s}",
                      more_keys);
}

static void move_10000_can_find_and_is_the_last(void **state)
{
    (void)state;
    for (int finds = 0; finds <= 1; finds++) {
        struct table table = open_beside("");
        for (int move = 1; move < 10000; move++)
            table_send(&table, "0 0 1");
        assert_string_equal(table_send(&table, "%d 0 1", finds), finds ? "1 0 0\n" : "");
        assert_int_equal(table.game->status, finds ? GAME_WON : GAME_LOST);
        assert_int_equal(table.game->reason, finds ? REASON_NONE : REASON_MOVE_LIMIT);
        table_close(&table);
    }
}

static void last_allowed_call_can_find_and_the_next_loses_even_if_right(void **state)
{
    (void)state;
    for (int vain_calls = 5; vain_calls <= 6; vain_calls++) {
        struct table table = open_beside(", \"max_calls\": \"area\"");
        for (int call = 0; call < vain_calls; call++)
            table_send(&table, "0 0 1");
        assert_string_equal(table_send(&table, "1 0 0"), "0 0 0\n");
        assert_string_equal(table_send(&table, "0 0 1"), vain_calls == 5 ? "1 0 0\n" : "");
        assert_int_equal(table.game->reason, vain_calls == 5 ? REASON_NONE : REASON_CALL_LIMIT);
        table_close(&table);
    }
}

static void only_unit_steps_inside_the_valley_are_legal(void **state)
{
    (void)state;
    for (int trial = 0; trial < 3000; trial++) {
        struct hunt play = open_random(trial, "\"policy\": \"still\"");
        struct xy step = {roll(5) - 2, roll(5) - 2};
        int call = roll(4) - 1;
        bool legal = abs(step.x) < 2 && abs(step.y) < 2 && (call == 0 || call == 1) &&
                     inside(&play, plus(play.hedgehog, step));
        table_send(&play.table, "%d %d %d", step.x, step.y, call);
        assert_int_equal(play.table.game->reason, legal ? REASON_NONE : REASON_ILLEGAL_MOVE);
        table_close(&play.table);
    }
}

/* In 2 x 3, a step across favours the corners by 3 to 2: after 4,000, by more than a double spans.
 */
static void a_state_counts_however_small_its_weight(void **state)
{
    (void)state;
    struct weights weights;
    json_t *setup = json_pack("{ss}", "policy", "walk");
    weights_init(&weights, (struct valley){2, 3}, setup);
    for (int move = 0; move < 4000; move++)
        weights_follow(&weights, move % 2 ? STRIDE_NORTH : STRIDE_SOUTH);
    weights_call(&weights, (struct point){1, 1});
    assert_true(weights.alive == 0.5);
    weights_call(&weights, (struct point){3, 1});
    assert_true(weights.fog.count == 1 && weights.alive < 1e-100);
    assert_int_equal(weights_draw(&weights, 0), STRIDE_EAST);
    assert_int_equal(weights_draw(&weights, UINT64_MAX / 2), STRIDE_WEST);
    assert_int_equal(weights_draw(&weights, UINT64_MAX), STRIDE_SOUTH);
    weights_call(&weights, (struct point){2, 1});
    assert_int_equal(weights.fog.count, 0);
    weights_free(&weights);
    json_decref(setup);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(horse_is_found_exactly_by_a_call_on_its_cell_and_ignores_the_solver),
        cmocka_unit_test(walk_is_uniform_and_never_stands),
        cmocka_unit_test(lazy_stands_half_the_time),
        cmocka_unit_test(still_never_moves),
        cmocka_unit_test(bounce_turns_back_only_at_walls),
        cmocka_unit_test(border_goes_straight_to_a_nearest_wall_and_then_round),
        cmocka_unit_test(script_repeats_and_stands_at_walls),
        cmocka_unit_test(adversary_keeps_the_most_real_horses_and_the_farthest),
        cmocka_unit_test(a_state_counts_however_small_its_weight),
        cmocka_unit_test(sizes_and_cells_are_uniform),
        cmocka_unit_test(move_10000_can_find_and_is_the_last),
        cmocka_unit_test(last_allowed_call_can_find_and_the_next_loses_even_if_right),
        cmocka_unit_test(only_unit_steps_inside_the_valley_are_legal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
