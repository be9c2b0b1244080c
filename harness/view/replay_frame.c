#include "view/replay_frame.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/text.h"
#include "view/terminal.h"

enum {
    REMARKS_SHOWN = 4,
    REMARK_BYTES_SHOWN = 60,
    FAULTS_SHOWN = 50,
};

static const enum style style_of_ink[] = {
    [INK_PLAIN] = STYLE_BOLD,   [INK_FAINT] = STYLE_DIM,   [INK_HINT] = STYLE_WARNING,
    [INK_OPPONENT] = STYLE_BAD, [INK_SOLVER] = STYLE_GOOD,
};

void frame_print_title(const struct showing *showing)
{
    say(stdout, showing->failed ? STYLE_BAD : STYLE_BOLD, "%s", buffer_text(&showing->title));
}

void frame_print_tiles(const struct canvas *canvas, struct spot start, int width)
{
    const struct tile *tiles = &canvas->tiles[start.row * canvas->width];
    int end = MIN(canvas->width, start.column + width);
    while (end > start.column && !tiles[end - 1].glyph)
        end--;
    struct buffer run = {0};
    for (int at = start.column; at < end;) {
        enum ink ink = tiles[at].ink;
        for (; at < end && (!tiles[at].glyph || tiles[at].ink == ink); at++)
            buffer_add_byte(&run, tiles[at].glyph ? tiles[at].glyph : ' ');
        say(stdout, style_of_ink[ink], "%s", buffer_text(&run));
        buffer_truncate(&run, 0);
    }
    buffer_free(&run);
}

void frame_print_caption(const struct film *film)
{
    struct buffer caption = {0};
    film->game->picture->add_caption(film->scene, &caption);
    say(stdout, STYLE_BOLD, "step %zu/%zu", film->step, film->last_step);
    say(stdout, STYLE_PLAIN, "  %s", buffer_text(&caption));
    buffer_free(&caption);
}

void frame_print_remarks(const struct film *film)
{
    size_t start = film_step_start(film, film->step), end = film->steps[film->step].end;
    struct buffer text = {0};
    for (size_t at = start; at < MIN(end, start + REMARKS_SHOWN); at++) {
        const struct remark *remark = &film->dialogue.remarks[at];
        buffer_printf(&text, "%s%s: ", at > start ? "   " : "",
                      remark->side == SIDE_JUDGE ? "judge" : "solver");
        text_add_excerpt(&text, remark->text, REMARK_BYTES_SHOWN);
    }
    say(stdout, STYLE_PLAIN, "%s%s", buffer_text(&text), end > start + REMARKS_SHOWN ? " ..." : "");
    buffer_free(&text);
}

void frame_print_fault(const struct showing *showing, const struct film_fault *fault)
{
    say(stdout, STYLE_BAD, "! step %zu", fault->step);
    if (fault->remark && showing->has_line_numbers)
        say(stdout, STYLE_BAD, ", line %u", (unsigned)fault->remark->number);
    say(stdout, STYLE_BAD, ": %s", fault->text);
}

static void print_faults(const struct showing *showing)
{
    const struct film *film = &showing->film;
    size_t left_out = 0;
    for (size_t i = 0; i < film->fault_count; i++) {
        if (i >= FAULTS_SHOWN && film->faults[i].step != film->step) {
            left_out++;
            continue;
        }
        frame_print_fault(showing, &film->faults[i]);
        putchar('\n');
    }
    if (left_out > 0)
        say(stdout, STYLE_BAD, "! and %zu more; --step N shows those of a step\n", left_out);
}

void frame_print(const struct showing *showing)
{
    const struct film *film = &showing->film;
    frame_print_title(showing);
    putchar('\n');
    if (showing->message.size > 0)
        say(stdout, STYLE_PLAIN, "%s\n", buffer_text(&showing->message));
    putchar('\n');

    struct canvas canvas = film->game->picture->paint(film->scene);
    for (int row = 0; row < canvas.height; row++) {
        frame_print_tiles(&canvas, (struct spot){0, row}, canvas.width);
        putchar('\n');
    }
    free(canvas.tiles);

    putchar('\n');
    say(stdout, STYLE_DIM, "%s\n", film->game->picture->legend);
    frame_print_caption(film);
    putchar('\n');
    frame_print_remarks(film);
    putchar('\n');
    print_faults(showing);
}
