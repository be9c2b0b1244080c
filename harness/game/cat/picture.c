#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "game/cat/cat.h"
#include "game/line.h"

struct cat_scene {
    struct scene scene;
    int games, max_blocks; /* 0 when the dialogue leaves out its first line */
    int game, blocks;
    enum side turn; /* unknown at first, and after a line that made no sense */
    struct hex cat, newest_block;
    struct hex_set free_cells;
};

static bool recognises(struct span first, struct span second)
{
    int numbers[2];
    return line_read(line_read(first, NULL, numbers, 2) ? second : first, "CAT", numbers, 2);
}

static void start_game(struct cat_scene *self)
{
    self->scene.won = false;
    self->game++;
    self->blocks = 0;
    self->cat = (struct hex){0, 0};
    self->free_cells = *hex_board();
}

static struct scene *open_scene(const json_t *setup)
{
    (void)setup;
    struct cat_scene *self = must_calloc(1, sizeof *self);
    self->scene.legend = "c cat   # block   . free   , on a shortest way out";
    start_game(self);
    return &self->scene;
}

static enum side speaker(const struct scene *scene, struct span line)
{
    (void)scene;
    bool judges = line.data[0] == 'C' || line.data[0] == 'W' || !isalpha((unsigned char)*line.data);
    return judges ? SIDE_JUDGE : SIDE_SOLVER;
}

static bool is_over(const struct cat_scene *self)
{
    return self->scene.won && self->game == self->games;
}

static bool is_out_of_blocks(const struct cat_scene *self)
{
    return self->max_blocks > 0 && self->blocks >= self->max_blocks;
}

static const char *objection_to_step(const struct cat_scene *self, struct hex to)
{
    if (hex_ring(to) > HEX_RADIUS)
        return "is off the board";
    if (self->turn == SIDE_SOLVER)
        return "comes out of turn: the solver cannot pass";
    int direction = 0;
    while (direction < HEX_DIRECTIONS && !hex_equals(hex_step(self->cat, direction), to))
        direction++;
    if (direction == HEX_DIRECTIONS)
        return "is not a step to a neighbour of the cat's cell";
    if (!hex_set_has(&self->free_cells, to))
        return "steps onto a block";
    unsigned steps = hex_best_steps(&self->free_cells, self->cat);
    if (!steps)
        return "should be \"WIN\": the cat has no way out";
    if (!(steps >> direction & 1))
        return "is not on a shortest way to the border";
    if (is_out_of_blocks(self))
        return "comes after the last block allowed: the game is lost";
    return hex_ring(to) == HEX_RADIUS ? "reaches the border: the cat has escaped" : NULL;
}

static const char *hear_step(struct cat_scene *self, struct hex to)
{
    if (self->scene.won)
        start_game(self);
    const char *objection = objection_to_step(self, to);
    if (hex_ring(to) <= HEX_RADIUS)
        self->cat = to;
    self->turn = SIDE_SOLVER;
    return objection;
}

static const char *hear_judge(struct cat_scene *self, struct span line)
{
    int numbers[2];
    if (line_read(line, "CAT", numbers, 2))
        return hear_step(self, (struct hex){numbers[0], numbers[1]});
    if (span_is(line, "WIN")) {
        if (self->scene.won)
            start_game(self);
        self->scene.won = true;
        self->turn = SIDE_JUDGE;
        return hex_best_steps(&self->free_cells, self->cat) ? "comes while the cat has a way out"
                                                            : NULL;
    }
    bool first = self->turn == SIDE_UNKNOWN && self->games == 0;
    if (first && line_read(line, NULL, numbers, 2)) {
        self->games = numbers[0];
        self->max_blocks = numbers[1];
        return numbers[0] > 0 && numbers[1] > 0 ? NULL : "is not \"T M\": both are at least 1";
    }
    self->turn = SIDE_UNKNOWN;
    return "is not \"CAT r c\" or \"WIN\"";
}

static const char *hear_solver(struct cat_scene *self, struct span line)
{
    int numbers[2];
    bool in_turn = self->turn != SIDE_JUDGE;
    self->turn = SIDE_UNKNOWN;
    if (!line_read(line, "BLOCK", numbers, 2))
        return "is not \"BLOCK r c\"";
    struct hex block = {numbers[0], numbers[1]};
    const char *objection = hex_objection_to_block(&self->free_cells, self->cat, block);
    if (objection)
        return objection;
    hex_set_remove(&self->free_cells, block);
    self->newest_block = block;
    self->blocks++;
    self->turn = SIDE_JUDGE;
    return in_turn ? NULL : "comes out of turn: the judge has not moved the cat";
}

static void hear(struct scene *scene, enum side side, struct span line)
{
    struct cat_scene *self = (struct cat_scene *)scene;
    bool was_over = is_over(self);
    const char *objection = side == SIDE_JUDGE ? hear_judge(self, line) : hear_solver(self, line);
    if (was_over || objection)
        buffer_add_text(&scene->fault, was_over ? "follows the last game" : objection);
}

static void conclude(struct scene *scene, json_t *setup)
{
    (void)setup;
    const struct cat_scene *self = (const struct cat_scene *)scene;
    struct hex_set ways;
    int distance = hex_ways_out(&self->free_cells, self->cat, &ways);
    if (self->turn != SIDE_JUDGE || scene->won || distance == 0)
        return;
    if (is_out_of_blocks(self))
        buffer_add_text(&scene->fault, "every block is placed, and the cat still has a way out");
    else if (distance == 1)
        buffer_add_text(&scene->fault, "the cat escapes: its next step is onto the border");
}

static void add_caption(const struct scene *scene, struct buffer *out)
{
    const struct cat_scene *self = (const struct cat_scene *)scene;
    struct hex_set ways;
    int distance = hex_ways_out(&self->free_cells, self->cat, &ways);
    buffer_printf(out, "game %d", self->game);
    if (self->games > 0)
        buffer_printf(out, " of %d", self->games);
    buffer_printf(out, ", block %d", self->blocks);
    if (self->max_blocks > 0)
        buffer_printf(out, " of %d", self->max_blocks);
    buffer_printf(out, ", cat on (%d, %d), ", self->cat.r, self->cat.c);
    if (hex_ring(self->cat) == HEX_RADIUS)
        buffer_add_text(out, "escaped");
    else if (distance == 0)
        buffer_add_text(out, "trapped");
    else
        buffer_printf(out, "%d from the border", distance);
}

static struct spot spot_of(struct hex cell)
{
    return (struct spot){2 * (cell.c + HEX_RADIUS) + cell.r, cell.r + HEX_RADIUS};
}

static struct canvas paint(const struct scene *scene)
{
    const struct cat_scene *self = (const struct cat_scene *)scene;
    struct canvas canvas = canvas_new(4 * HEX_RADIUS + 1, 2 * HEX_RADIUS + 1);
    struct hex_set ways;
    hex_ways_out(&self->free_cells, self->cat, &ways);
    for (int r = -HEX_RADIUS; r <= HEX_RADIUS; r++) {
        for (int c = -HEX_RADIUS; c <= HEX_RADIUS; c++) {
            struct hex cell = {r, c};
            if (hex_set_has(&ways, cell))
                canvas_put(&canvas, spot_of(cell), ',', INK_HINT);
            else if (hex_set_has(&self->free_cells, cell))
                canvas_put(&canvas, spot_of(cell), '.', INK_FAINT);
            else if (hex_ring(cell) <= HEX_RADIUS)
                canvas_put(&canvas, spot_of(cell), '#', INK_PLAIN);
        }
    }
    canvas.focus = canvas.next = spot_of(self->cat);
    if (self->blocks > 0) {
        canvas.next = spot_of(self->newest_block);
        canvas_put(&canvas, canvas.next, '#', INK_SOLVER);
    }
    canvas_put(&canvas, canvas.focus, 'c', INK_OPPONENT);
    return canvas;
}

/* The ways out are runs along a row: three characters each, '0' + 19 more than its r, first c and
 * last c. */
static void add_frame(const struct scene *scene, struct buffer *out)
{
    const struct cat_scene *self = (const struct cat_scene *)scene;
    struct hex_set ways;
    int distance = hex_ways_out(&self->free_cells, self->cat, &ways), zero = '0' + HEX_RADIUS;
    buffer_printf(out, "[%d,%d,%d,%d,%d,%d,%d,\"", self->game, self->blocks, self->cat.r,
                  self->cat.c, self->newest_block.r, self->newest_block.c, distance);
    for (int r = -HEX_RADIUS; r <= HEX_RADIUS; r++) {
        for (int c = -HEX_RADIUS; c <= HEX_RADIUS; c++) {
            int first = c;
            while (hex_set_has(&ways, (struct hex){r, c}))
                c++;
            if (c > first)
                buffer_printf(out, "%c%c%c", zero + r, zero + first, zero + c - 1);
        }
    }
    buffer_add_text(out, "\"]");
}

const struct picture_type cat_picture = {
    .recognises = recognises,
    .open = open_scene,
    .speaker = speaker,
    .hear = hear,
    .conclude = conclude,
    .add_caption = add_caption,
    .paint = paint,
    .add_frame = add_frame,
};
