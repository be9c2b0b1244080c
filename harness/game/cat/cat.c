#include "game/cat/cat.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/random.h"
#include "game/behaviour.h"
#include "game/line.h"

enum {
    POLICY_RANDOM,
    POLICY_ADVERSARY
};

enum {
    METRIC_GAMES,
    METRIC_WON,
    METRIC_BLOCKS
};

static const struct vocabulary vocabulary = {
    .policies = (const char *const[]){"random", "adversary", NULL},
    .script_words = hex_direction_names,
};

struct cat_game {
    struct game game;
    struct behaviour behaviour;
    struct random random;
    int max_blocks;
    int blocks; /* in the present game */
    int ring;   /* the outermost that the cat or a block has reached */
    struct hex cat;
    struct hex_set free_cells;
};

static bool read_case(const struct field *written, json_t *recipe)
{
    int64_t games = 1, max_blocks = 0;
    if (!field_integer(field_key(written, "games"), 1, CAT_GAMES_MAX, &games) ||
        !field_required(field_key(written, "max_blocks")) ||
        !field_integer(field_key(written, "max_blocks"), 1, CAT_BLOCKS_MAX, &max_blocks))
        return false;
    json_put(recipe, "games", json_integer(games));
    json_put(recipe, "max_blocks", json_integer(max_blocks));
    return behaviour_read(written, &vocabulary, recipe);
}

static int choose_step(struct cat_game *self, unsigned steps)
{
    if (self->behaviour.policy == POLICY_ADVERSARY)
        return hex_step_with_most_paths(&self->free_cells, self->cat, steps);
    if (self->behaviour.policy != POLICY_RANDOM)
        return hex_scripted_step(steps, behaviour_next_word(&self->behaviour));
    for (int skip = random_below(&self->random, __builtin_popcount(steps)); skip > 0; skip--)
        steps &= steps - 1;
    return __builtin_ctz(steps);
}

static void clear_board(struct cat_game *self)
{
    self->blocks = self->ring = 0;
    self->cat = (struct hex){0, 0};
    self->free_cells = *hex_board();
}

static void take_turn(struct cat_game *self, struct buffer *reply)
{
    struct game *game = &self->game;
    unsigned steps = hex_best_steps_within(self->ring, &self->free_cells, self->cat);
    if (!steps) {
        buffer_add_text(reply, "WIN\n");
        game->cost = MAX(game->cost, self->blocks);
        if (++game->metrics[METRIC_WON] == game->metrics[METRIC_GAMES]) {
            game->status = GAME_WON;
            return;
        }
        clear_board(self);
        steps = hex_best_steps_within(self->ring, &self->free_cells, self->cat);
    }
    if (self->blocks == self->max_blocks) {
        game_lose(game, REASON_BLOCK_LIMIT, (struct span){0},
                  "all %d blocks are placed, and the cat on (%d, %d) still has a way out",
                  self->max_blocks, self->cat.r, self->cat.c);
        return;
    }
    struct hex next = hex_step(self->cat, choose_step(self, steps));
    if (hex_ring(next) == HEX_RADIUS) {
        game_lose(game, REASON_ESCAPED, (struct span){0},
                  "the cat escapes from (%d, %d) to the border cell (%d, %d)", self->cat.r,
                  self->cat.c, next.r, next.c);
        return;
    }
    self->cat = next;
    self->ring = MAX(self->ring, (int)hex_ring(next));
    buffer_add_text(reply, "CAT ");
    buffer_add_integer(reply, next.r);
    buffer_add_byte(reply, ' ');
    buffer_add_integer(reply, next.c);
    buffer_add_byte(reply, '\n');
}

static struct game *start(const json_t *setup, struct buffer *opening)
{
    struct cat_game *self = must_calloc(1, sizeof *self);
    int games = (int)json_integer_at(setup, "games");
    self->game.type = &cat_game;
    self->game.metrics[METRIC_GAMES] = games;
    self->behaviour = behaviour_of(setup, &vocabulary);
    self->random = random_stream(json_integer_at(setup, "seed"), "cat steps");
    self->max_blocks = (int)json_integer_at(setup, "max_blocks");
    clear_board(self);
    buffer_printf(opening, "%d %d\n", games, self->max_blocks);
    take_turn(self, opening);
    return &self->game;
}

/* A coordinate is one of 39 letters: a to z, then A to M. */
static char pack(int coordinate)
{
    int place = coordinate + HEX_RADIUS;
    return (char)(place < 26 ? 'a' + place : 'A' + place - 26);
}

static int unpack_coordinate(char letter)
{
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' - HEX_RADIUS;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 26 - HEX_RADIUS : HEX_RADIUS + 1;
}

struct hex cat_unpack_block(const char *packed)
{
    return (struct hex){unpack_coordinate(packed[0]), unpack_coordinate(packed[1])};
}

static bool unpack(const char *packed, struct buffer *line)
{
    struct hex block = cat_unpack_block(packed);
    buffer_printf(line, "BLOCK %d %d", block.r, block.c);
    return hex_ring(block) <= HEX_RADIUS;
}

static void play(struct game *game, struct span line, struct buffer *reply)
{
    struct cat_game *self = (struct cat_game *)game;
    int numbers[2];
    if (!line_read(line, "BLOCK", numbers, 2)) {
        game_lose(game, REASON_MALFORMED, line,
                  "is not \"BLOCK r c\"; send debugging output to standard error");
        return;
    }
    struct hex block = {numbers[0], numbers[1]};
    const char *objection = hex_objection_to_block(&self->free_cells, self->cat, block);
    if (objection) {
        game_lose(game, REASON_ILLEGAL_MOVE, line, "%s", objection);
        return;
    }
    hex_set_remove(&self->free_cells, block);
    self->ring = MAX(self->ring, (int)hex_ring(block));
    self->blocks++;
    game->metrics[METRIC_BLOCKS]++;
    buffer_add_byte(&game->moves, pack(block.r));
    buffer_add_byte(&game->moves, pack(block.c));
    take_turn(self, reply);
}

static void add_place(const struct game *game, struct buffer *out)
{
    const struct cat_game *self = (const struct cat_game *)game;
    bool placed = game->reason == REASON_ESCAPED || game->reason == REASON_BLOCK_LIMIT;
    buffer_printf(out, "game %d, block %d", (int)game->metrics[METRIC_WON] + 1,
                  self->blocks + !placed);
}

static void release(struct game *game)
{
    free(((struct cat_game *)game)->behaviour.script);
}

const struct game_type cat_game = {
    .name = "cat",
    .suggested_solver = "@cat-best",
    .case_keys = (const char *const[]){"games", "max_blocks", "policy", "script", NULL},
    .metric_names = (const char *const[]){"games", "won", "blocks", NULL},
    .cost_unit = "blocks",
    .scores_by_min = true,
    .packed_size = CAT_PACKED_SIZE,
    .picture = &cat_picture,
    .read_case = read_case,
    .draw = game_draw_nothing,
    .start = start,
    .play = play,
    .add_place = add_place,
    .unpack = unpack,
    .release = release,
};
