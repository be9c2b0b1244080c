#include "cat_model.h"
#include "game/cat/cat.h"
#include "playing.h"

enum tie_break {
    ANY_STEP,
    MOST_PATHS,
    SCRIPTED,
};

/* The judge and the model, side by side. */
struct external_match {
    struct table table;
    struct model model;
    enum tie_break tie_break;
    int max_blocks, games_left, most_blocks, all_blocks, steps;
};

static const char script_key[] =
    "\"script\": [\"SE\", \"w\", \"NE\", \"NE\", \"SW\", \"E\", \"NW\"]";
static const int script[] = {5, 3, 1, 1, 4, 0, 2};

static struct {
    int wins, escapes, block_limits;
    int ties[7], taken[7][6]; /* by the number of tied steps, and the place among them */
} seen;

/* -1 if the cat may take any of them. */
static int required_step(struct external_match *duel, const int *tied, int count)
{
    if (duel->tie_break == ANY_STEP)
        return -1;
    int best = tied[0];
    if (duel->tie_break == MOST_PATHS) {
        for (int i = 1; i < count; i++) {
            if (beside_cat(&duel->model, tied[i])->paths > beside_cat(&duel->model, best)->paths)
                best = tied[i];
        }
        return best;
    }
    int wanted = script[duel->steps++ % COUNT_OF(script)];
    for (int i = count - 1; i >= 0; i--) {
        if (tied[i] >= wanted)
            best = tied[i];
    }
    return best;
}

static void check_loss(const struct external_match *duel, const char *reply, enum reason reason)
{
    assert_string_equal(reply, "");
    assert_int_equal(duel->table.game->status, GAME_LOST);
    assert_int_equal(duel->table.game->reason, reason);
}

static void check_step(struct external_match *duel, const char *reply, const int *tied, int count)
{
    struct model *model = &duel->model;
    int required = required_step(duel, tied, count);
    for (int i = 0; i < count; i++) {
        int r = model->r + row_step[tied[i]], c = model->c + col_step[tied[i]];
        char line[32];
        snprintf(line, sizeof line, "CAT %d %d\n", r, c);
        if (strcmp(line, reply) == 0 && (required < 0 || required == tied[i])) {
            model->r = r;
            model->c = c;
            seen.ties[count]++;
            seen.taken[count][i]++;
            assert_int_equal(duel->table.game->status, GAME_GOES_ON);
            return;
        }
    }
    fail_msg("from (%d, %d) the judge sent \"%s\"", model->r, model->c, reply);
}

static void check_turn(struct external_match *duel, const char *reply)
{
    struct model *model = &duel->model;
    const struct game *game = duel->table.game;
    int tied[6] = {0}, count = tied_steps(model, tied);
    if (count == 0) {
        assert_true(strncmp(reply, "WIN\n", 4) == 0);
        seen.wins++;
        if (model->blocks > duel->most_blocks)
            duel->most_blocks = model->blocks;
        memset(model, 0, sizeof *model);
        if (--duel->games_left > 0) {
            check_turn(duel, reply + 4);
            return;
        }
        assert_string_equal(reply, "WIN\n");
        assert_int_equal(game->status, GAME_WON);
        assert_int_equal(game->cost, duel->most_blocks);
    } else if (model->blocks == duel->max_blocks) {
        check_loss(duel, reply, REASON_BLOCK_LIMIT);
        seen.block_limits++;
    } else if (beside_cat(model, tied[0])->distance == 0) {
        check_loss(duel, reply, REASON_ESCAPED);
        seen.escapes++;
    } else {
        check_step(duel, reply, tied, count);
    }
}

/* Mostly walls off the exit that the cat heads for: that wins some games, and builds mazes. */
static void place_block(struct external_match *duel)
{
    struct model *model = &duel->model;
    int r = model->r, c = model->c;
    int stop_at = roll(8) ? 0 : roll(cell_at(model, r, c)->distance);
    while (cell_at(model, r, c)->distance > stop_at) {
        int direction = roll(6), next_r = r + row_step[direction], next_c = c + col_step[direction];
        if (cell_at(model, next_r, next_c)->distance < cell_at(model, r, c)->distance)
            r = next_r, c = next_c;
    }
    cell_at(model, r, c)->blocked = true;
    model->blocks++;
    duel->all_blocks++;
    check_turn(duel, table_send(&duel->table, "BLOCK %d %d", r, c));
}

static void play_duel(enum tie_break tie_break, const char *behaviour, int seed)
{
    int games = 1 + roll(3), max_blocks = roll(4) ? 500 : 1 + roll(60);
    struct external_match duel = {
        .table = table_open("cat", seed, "{\"games\": %d, \"max_blocks\": %d, %s}", games,
                            max_blocks, behaviour),
        .tie_break = tie_break,
        .max_blocks = max_blocks,
        .games_left = games,
    };
    char first_line[32];
    int size = snprintf(first_line, sizeof first_line, "%d %d\n", games, max_blocks);
    assert_memory_equal(buffer_text(&duel.table.reply), first_line, size);
    check_turn(&duel, buffer_text(&duel.table.reply) + size);
    while (duel.table.game->status == GAME_GOES_ON)
        place_block(&duel);
    const int64_t metrics[] = {games, games - duel.games_left, duel.all_blocks};
    assert_memory_equal(duel.table.game->metrics, metrics, sizeof metrics);
    table_close(&duel.table);
}

static void play_duels(enum tie_break tie_break, const char *behaviour, int count)
{
    memset(&seen, 0, sizeof seen);
    for (int seed = 0; seed < count; seed++)
        play_duel(tie_break, behaviour, seed);
    assert_true(seen.escapes > 0 && seen.block_limits > 0);
    assert_true(seen.wins > 0 || tie_break == MOST_PATHS);
}

static void random_cat_takes_each_shortest_step_equally_often(void **state)
{
    (void)state;
    play_duels(ANY_STEP, "\"policy\": \"random\"", 400);
    static const int common_ties[] = {2, 3, 6};
    for (size_t i = 0; i < COUNT_OF(common_ties); i++) {
        int count = common_ties[i];
        for (int place = 0; place < count; place++)
            assert_share(seen.taken[count][place], seen.ties[count], 1.0 / count);
    }
}

static void adversary_takes_the_step_with_the_most_paths(void **state)
{
    (void)state;
    play_duels(MOST_PATHS, "\"policy\": \"adversary\"", 100);
}

static void script_picks_among_the_tied_steps_and_runs_on_across_games(void **state)
{
    (void)state;
    play_duels(SCRIPTED, script_key, 100);
}

/* Plays the random cat of seed 0 until it wins once, and returns the number of blocks. */
static int find_winning_blocks(int blocks[][2])
{
    for (int attempt = 0; attempt < 1000; attempt++) {
        struct external_match duel = {
            .table = table_open("cat", 0, "{\"max_blocks\": 500}"),
            .max_blocks = 500,
            .games_left = 1,
        };
        check_turn(&duel, buffer_text(&duel.table.reply) + strlen("1 500\n"));
        while (duel.table.game->status == GAME_GOES_ON)
            place_block(&duel);
        const struct game *game = duel.table.game;
        int count = game->status == GAME_WON ? duel.all_blocks : 0;
        for (int i = 0; i < count; i++) {
            struct hex block = cat_unpack_block(game->moves.data + i * CAT_PACKED_SIZE);
            blocks[i][0] = block.r;
            blocks[i][1] = block.c;
        }
        table_close(&duel.table);
        if (count > 0)
            return count;
    }
    return 0;
}

static void trap_closed_by_the_last_block_wins_and_one_block_later_loses(void **state)
{
    (void)state;
    int blocks[500][2] = {{0}}, needed = find_winning_blocks(blocks);
    assert_true(needed >= 9);
    for (int limit = needed - 1; limit <= needed; limit++) {
        struct table table = table_open("cat", 0, "{\"max_blocks\": %d}", limit);
        for (int i = 0; i < limit; i++)
            table_send(&table, "BLOCK %d %d", blocks[i][0], blocks[i][1]);
        assert_string_equal(buffer_text(&table.reply), limit == needed ? "WIN\n" : "");
        assert_int_equal(table.game->reason, limit == needed ? REASON_NONE : REASON_BLOCK_LIMIT);
        table_close(&table);
    }
}

static void any_cell_but_the_cats_can_be_blocked_once(void **state)
{
    (void)state;
    int cells = 0;
    for (int r = -22; r <= 22; r++) {
        for (int c = -22; c <= 22; c++) {
            struct table table = table_open("cat", 0, "{\"max_blocks\": 9, \"script\": [\"E\"]}");
            assert_string_equal(buffer_text(&table.reply), "1 9\nCAT 0 1\n");
            bool legal = on_board(r, c) && !(r == 0 && c == 1);
            table_send(&table, "BLOCK %d %d", r, c);
            assert_int_equal(table.game->reason, legal ? REASON_NONE : REASON_ILLEGAL_MOVE);
            if (legal) {
                cells++;
                assert_string_equal(table_send(&table, "BLOCK %d %d", r, c), "");
                assert_int_equal(table.game->reason, REASON_ILLEGAL_MOVE);
            }
            table_close(&table);
        }
    }
    assert_int_equal(cells, 1140);
}

static void wrong_lines_lose(void **state)
{
    (void)state;
    static const struct {
        const char *line;
        enum reason reason;
    } cases[] = {
        {"block 1 2", REASON_MALFORMED},
        {"BLOCK 1", REASON_MALFORMED},
        {"BLOCK 1 2 3", REASON_MALFORMED},
        {"BLOCK1 2", REASON_MALFORMED},
        {"BLOCK 1.0 2", REASON_MALFORMED},
        {"BLOCK - 2", REASON_MALFORMED},
        {"BLOCK 4294967298 2", REASON_ILLEGAL_MOVE},
        {"BLOCK 18446744073709551618 2", REASON_ILLEGAL_MOVE},
        {"BLOCK -2147483648 -2147483648", REASON_ILLEGAL_MOVE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table table = table_open("cat", 0, "{\"max_blocks\": 9}");
        table_send(&table, "%s", cases[i].line);
        assert_int_equal(table.game->reason, cases[i].reason);
        table_close(&table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cat_takes_each_shortest_step_equally_often),
        cmocka_unit_test(adversary_takes_the_step_with_the_most_paths),
        cmocka_unit_test(script_picks_among_the_tied_steps_and_runs_on_across_games),
        cmocka_unit_test(trap_closed_by_the_last_block_wins_and_one_block_later_loses),
        cmocka_unit_test(any_cell_but_the_cats_can_be_blocked_once),
        cmocka_unit_test(wrong_lines_lose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
