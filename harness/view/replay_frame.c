#include "view/replay_frame.h"

#include <stdlib.h>
#include <sys/param.h>

#include "view/terminal.h"

enum {
    LINE_BYTES_SHOWN = 60,
    FAULTS_SHOWN = 50,
};

static const enum tone tone_of_ink[] = {
    [INK_PLAIN] = TONE_STRONG, [INK_FAINT] = TONE_FAINT, [INK_HINT] = TONE_WARNING,
    [INK_OPPONENT] = TONE_BAD, [INK_SOLVER] = TONE_GOOD,
};

void frame_print_title(const struct replay_view *view)
{
    say(stdout, view->failed ? TONE_BAD : TONE_STRONG, "%s", buffer_text(&view->title));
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
        say(stdout, tone_of_ink[ink], "%s", buffer_text(&run));
        buffer_truncate(&run, 0);
    }
    buffer_free(&run);
}

void frame_print_caption(const struct replay *replay)
{
    struct buffer caption = {0};
    replay->game->picture->add_caption(replay->scene, &caption);
    say(stdout, TONE_STRONG, "step %zu/%zu", replay->step, replay->last_step);
    say(stdout, TONE_PLAIN, "  %s", buffer_text(&caption));
    buffer_free(&caption);
}

void frame_print_lines(const struct replay *replay)
{
    struct buffer text = {0};
    replay_add_lines(replay, &text, LINE_BYTES_SHOWN);
    say(stdout, TONE_PLAIN, "%s", buffer_text(&text));
    buffer_free(&text);
}

void frame_print_fault(const struct replay_view *view, const struct replay_fault *fault)
{
    say(stdout, TONE_BAD, "! step %zu", fault->step);
    if (fault->line && view->has_line_numbers)
        say(stdout, TONE_BAD, ", line %u", (unsigned)fault->line->number);
    say(stdout, TONE_BAD, ": %s", fault->text);
}

static void print_faults(const struct replay_view *view)
{
    const struct replay *replay = &view->replay;
    size_t left_out = 0;
    for (size_t i = 0; i < replay->fault_count; i++) {
        if (i >= FAULTS_SHOWN && replay->faults[i].step != replay->step) {
            left_out++;
            continue;
        }
        frame_print_fault(view, &replay->faults[i]);
        putchar('\n');
    }
    if (left_out > 0)
        say(stdout, TONE_BAD, "! and %zu more; --step N shows those of a step\n", left_out);
}

void frame_print(const struct replay_view *view)
{
    const struct replay *replay = &view->replay;
    frame_print_title(view);
    putchar('\n');
    if (view->message.size > 0)
        say(stdout, TONE_PLAIN, "%s\n", buffer_text(&view->message));
    putchar('\n');

    struct canvas canvas = replay->game->picture->paint(replay->scene);
    for (int row = 0; row < canvas.height; row++) {
        frame_print_tiles(&canvas, (struct spot){0, row}, canvas.width);
        putchar('\n');
    }
    free(canvas.tiles);

    putchar('\n');
    say(stdout, TONE_FAINT, "%s\n", replay->scene->legend);
    frame_print_caption(replay);
    putchar('\n');
    frame_print_lines(replay);
    putchar('\n');
    print_faults(view);
}
