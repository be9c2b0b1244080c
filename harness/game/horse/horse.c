#include "game/horse/horse.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/figure.h"
#include "base/json.h"
#include "base/memory.h"
#include "game/horse/opponent.h"
#include "game/horse/setup.h"
#include "game/line.h"

enum {
    METRIC_MOVES,
    METRIC_CALLS
};

/* Fewer than a report holds, so that the rounding in the sum does not show, and a cost that is read
 * back is the one that was scored. */
enum {
    COST_DIGITS = 12
};

struct horse_game {
    struct game game;
    struct horse horse;
    struct point hedgehog;
    int64_t max_moves, max_calls;
    double cost;
};

static struct game *start(const json_t *setup, struct buffer *opening)
{
    struct horse_game *self = must_calloc(1, sizeof *self);
    struct valley valley = horse_setup_valley(setup);
    const json_t *max_calls = json_object_get(setup, "max_calls");
    self->game.type = &horse_game;
    self->hedgehog = horse_setup_cell(setup, "hedgehog");
    self->max_moves = json_integer_at(setup, "max_moves");
    self->max_calls = max_calls ? json_integer_value(max_calls) : INT64_MAX;
    horse_init(&self->horse, setup);
    buffer_printf(opening, "%d %d\n%d %d\n", valley.rows, valley.cols, self->hedgehog.x,
                  self->hedgehog.y);
    return &self->game;
}

/* The nine steps are a to i, and A to I with a call. */
static char pack(struct point step, bool call)
{
    return (char)((call ? 'A' : 'a') + (step.y + 1) * 3 + (step.x + 1));
}

static bool unpack(const char *packed, struct buffer *line)
{
    bool call = *packed < 'a';
    int place = *packed - (call ? 'A' : 'a');
    buffer_printf(line, "%d %d %d", place % 3 - 1, place / 3 - 1, call);
    return place >= 0 && place < 9;
}

/* Loses the game if the line is no legal move. */
static bool read_move(struct horse_game *self, struct span line, struct point *step, bool *call)
{
    struct valley valley = self->horse.valley;
    int numbers[3];
    if (!line_read(line, NULL, numbers, 3)) {
        game_lose(&self->game, REASON_MALFORMED, line,
                  "is not \"dx dy call\"; send debugging output to standard error");
        return false;
    }
    *step = (struct point){numbers[0], numbers[1]};
    *call = numbers[2] == 1;
    if (abs(step->x) > 1 || abs(step->y) > 1 || (numbers[2] != 0 && !*call))
        game_lose(&self->game, REASON_ILLEGAL_MOVE, line,
                  "is out of range: dx and dy are -1, 0 or 1, and call is 0 or 1");
    else if (!valley_has(valley, point_plus(self->hedgehog, *step)))
        game_lose(&self->game, REASON_ILLEGAL_MOVE, line,
                  "steps from (%d, %d) out of the %d x %d valley; x is the column, 1 to %d",
                  self->hedgehog.x, self->hedgehog.y, valley.rows, valley.cols, valley.cols);
    else if (*call && self->game.metrics[METRIC_CALLS] == self->max_calls)
        game_lose(&self->game, REASON_CALL_LIMIT, line,
                  "is call %" PRId64 ", and the limit is %" PRId64
                  "; call only where the horse can be",
                  self->max_calls + 1, self->max_calls);
    return self->game.status == GAME_GOES_ON;
}

static void play(struct game *game, struct span line, struct buffer *reply)
{
    static const char *const heard[STRIDE_COUNT] = {"0 0 0\n", "0 1 0\n", "0 -1 0\n", "0 0 1\n",
                                                    "0 0 -1\n"};
    struct horse_game *self = (struct horse_game *)game;
    struct point step;
    bool call;
    if (!read_move(self, line, &step, &call))
        return;
    self->hedgehog = point_plus(self->hedgehog, step);
    self->cost += horse_alive(&self->horse);
    game->metrics[METRIC_MOVES]++;
    game->metrics[METRIC_CALLS] += call;
    buffer_add_byte(&game->moves, pack(step, call));

    if (call && horse_answers(&self->horse, self->hedgehog)) {
        buffer_add_text(reply, "1 0 0\n");
        game->status = GAME_WON;
        game->cost = round_to_digits(self->cost, COST_DIGITS);
    } else if (game->metrics[METRIC_MOVES] == self->max_moves) {
        game_lose(game, REASON_MOVE_LIMIT, (struct span){0},
                  "the horse is not found within the limit of %" PRId64 " moves", self->max_moves);
    } else {
        buffer_add_text(reply, heard[horse_step(&self->horse, self->hedgehog)]);
    }
}

static void add_place(const struct game *game, struct buffer *out)
{
    buffer_printf(out, "move %" PRId64,
                  game->metrics[METRIC_MOVES] + (game->reason != REASON_MOVE_LIMIT));
}

static void release(struct game *game)
{
    horse_free(&((struct horse_game *)game)->horse);
}

const struct game_type horse_game = {
    .name = "horse",
    .suggested_solver = "@horse-best",
    .case_keys = horse_case_keys,
    .metric_names = (const char *const[]){"moves", "calls", NULL},
    .cost_unit = "moves",
    .packed_size = 1,
    .picture = &horse_picture,
    .read_case = horse_read_case,
    .draw = horse_draw,
    .start = start,
    .play = play,
    .add_place = add_place,
    .unpack = unpack,
    .release = release,
};
