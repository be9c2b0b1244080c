#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/json.h"
#include "game/line.h"
#include "prove/tie_tree.h"

enum {
    BLOCKS = 7
};

/* A solver that gets in the cat's way, so that the ties differ from game to game. */
static struct hex block_for(const struct hex_set *free_cells, struct hex cat)
{
    struct hex block = {2 * cat.r + 1, 2 * cat.c};
    while (!hex_set_has(free_cells, block) || (block.r == cat.r && block.c == cat.c))
        block.c++;
    return block;
}

static size_t count_by_recursion(struct hex_set free_cells, struct hex cat, int blocks)
{
    unsigned steps = hex_best_steps(&free_cells, cat);
    if (!steps || blocks == BLOCKS)
        return 1;
    size_t games = 0;
    for (int step = 0; step < HEX_DIRECTIONS; step++) {
        if (!(steps >> step & 1))
            continue;
        struct hex_set after = free_cells;
        hex_set_remove(&after, block_for(&free_cells, hex_step(cat, step)));
        games += count_by_recursion(after, hex_step(cat, step), blocks + 1);
    }
    return games;
}

/* Follows `way`; with NULL the cat is random. */
static void play(struct trail *trail, const struct trail *way, int seed)
{
    json_t *setup = json_pack("{sisisi}", "games", 1, "max_blocks", BLOCKS, "seed", seed);
    json_put(setup, way ? "script" : "policy", way ? trail_script(way) : json_string("random"));
    struct buffer reply = {0}, line = {0};
    struct game *game = cat_game.start(setup, &reply);
    struct hex_set free_cells = *hex_board();
    while (game->status == GAME_GOES_ON) {
        struct span last = span_last_lines(buffer_span(&reply), 1);
        int cat[2];
        last.size--;
        assert_true(line_read(last, "CAT", cat, 2));
        struct hex block = block_for(&free_cells, (struct hex){cat[0], cat[1]});
        hex_set_remove(&free_cells, block);
        buffer_truncate(&line, 0);
        buffer_printf(&line, "BLOCK %d %d", block.r, block.c);
        cat_game.play(game, buffer_span(&line), &reply);
    }
    trail_retrace(trail, setup, buffer_span(&game->moves));
    game_free(game);
    buffer_free(&reply);
    buffer_free(&line);
    json_decref(setup);
}

static void add_random_games(struct tie_tree *tree, int count)
{
    struct trail trail;
    for (int seed = 0; seed < count; seed++) {
        play(&trail, NULL, seed);
        assert_true(tie_tree_add(tree, &trail, &(struct contradiction){0}));
    }
}

static void branches_lead_to_every_game_once_the_likeliest_first(void **state)
{
    (void)state;
    size_t games = count_by_recursion(*hex_board(), (struct hex){0, 0}, 0);
    assert_true(games > 100);
    for (int random_games = 1; random_games <= 100; random_games *= 10) {
        struct tie_tree tree = {0};
        struct trail way, trail;
        add_random_games(&tree, random_games);
        for (int odds_before = 1; tree.branches > 0;) {
            size_t known = tree.games;
            tie_tree_take_branch(&tree, &way);
            play(&trail, &way, 0);
            assert_true(tie_tree_add(&tree, &trail, &(struct contradiction){0}));
            assert_int_equal(tree.games, known + 1);

            int odds = 1;
            for (size_t turn = 0; turn < way.length; turn++)
                odds *= trail.turns[turn].ways;
            assert_true(odds >= odds_before);
            odds_before = odds;
        }
        assert_int_equal(tree.games, games);
        assert_float_equal(tree.covered, 1, 1e-6);
        tie_tree_free(&tree);
    }
}

static void another_answer_at_any_turn_is_a_contradiction(void **state)
{
    (void)state;
    struct tie_tree tree = {0};
    add_random_games(&tree, 50);
    for (size_t turn = 0; turn < BLOCKS; turn++) {
        struct trail trail;
        struct contradiction contradiction;
        play(&trail, NULL, 49);
        trail.turns[turn].block[1]++;
        assert_false(tie_tree_add(&tree, &trail, &contradiction));
        assert_int_equal(contradiction.turn, turn);
        assert_int_equal(contradiction.now.block[1], contradiction.before.block[1] + 1);
    }
    tie_tree_free(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(branches_lead_to_every_game_once_the_likeliest_first),
        cmocka_unit_test(another_answer_at_any_turn_is_a_contradiction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
