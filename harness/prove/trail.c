#include "prove/trail.h"

#include <string.h>

#include "game/line.h"

/* Finds where the judge's lines put the cat; false if they end the game. */
static bool read_cat(struct span lines, struct hex *cat)
{
    for (struct span line; span_cut(&lines, '\n', &line);) {
        int numbers[2];
        if (line_read(line, "CAT", numbers, 2)) {
            *cat = (struct hex){numbers[0], numbers[1]};
            return true;
        }
    }
    return false;
}

static struct turn turn_between(const struct hex_set *free_cells, struct hex from, struct hex to)
{
    unsigned tied = hex_best_steps(free_cells, from);
    int step = 0;
    while (hex_step(from, step).r != to.r || hex_step(from, step).c != to.c)
        step++;
    return (struct turn){
        .step = step, .ways = __builtin_popcount(tied), .untried = tied & ~(1U << step)};
}

void trail_retrace(struct trail *trail, const json_t *setup, struct span moves)
{
    struct buffer reply = {0}, line = {0};
    struct game *game = cat_game.start(setup, &reply);
    struct hex_set free_cells = *hex_board();
    trail->length = 0;
    for (struct hex cat = {0, 0}, next; read_cat(buffer_span(&reply), &next); cat = next) {
        size_t at = trail->length * CAT_PACKED_SIZE;
        struct turn *turn = &trail->turns[trail->length++];
        *turn = turn_between(&free_cells, cat, next);
        if (at == moves.size)
            break;
        memcpy(turn->block, moves.data + at, CAT_PACKED_SIZE);
        hex_set_remove(&free_cells, cat_unpack_block(turn->block));
        buffer_truncate(&line, 0);
        buffer_truncate(&reply, 0);
        cat_game.unpack(turn->block, &line);
        cat_game.play(game, buffer_span(&line), &reply);
    }
    game_free(game);
    buffer_free(&reply);
    buffer_free(&line);
}

json_t *trail_script(const struct trail *trail)
{
    json_t *script = json_array();
    for (size_t i = 0; i < trail->length; i++)
        json_array_append_new(script, json_string(hex_direction_names[trail->turns[i].step]));
    return script;
}
