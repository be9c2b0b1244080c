#include "view/replay_screen.h"

#include <stdlib.h>
#include <sys/param.h>

#include "view/terminal.h"

enum {
    MESSAGE_ROWS_MAX = 2,
    TEXT_ROWS = 6,         /* the title, and the five lines under the board */
    CRAMPED_TEXT_ROWS = 2, /* the caption and the prompt */
    CRAMPED_HEIGHT = 14,
};

/* The second screen, no cursor, and no wrapping: the terminal itself cuts long lines. */
void screen_enter(void)
{
    fputs("\033[?1049h\033[?25l\033[?7l", stdout);
}

void screen_leave(void)
{
    fputs("\033[?7h\033[?25h\033[?1049l", stdout);
    fflush(stdout);
}

static void next_row(int *row)
{
    printf("\033[%dH\033[K", ++*row);
}

/* The least scrolling that keeps `target` a quarter of the window away from its edges. */
static int scroll_to(int origin, int target, int window, int size)
{
    int margin = window / 4;
    origin = MAX(MIN(origin, target - margin), target + margin - window + 1);
    return MAX(0, MIN(origin, size - window));
}

static int follow(int origin, int focus, int next, int window, int size)
{
    if (abs(focus - next) < window * 3 / 4)
        origin = scroll_to(origin, next, window, size);
    return scroll_to(origin, focus, window, size);
}

static void draw_board(struct screen *screen, const struct replay *replay, int height, int *row)
{
    struct canvas canvas = replay->game->picture->paint(replay->scene);
    struct spot *origin = &screen->origin, focus = canvas.focus, next = canvas.next;
    if (!screen->placed)
        *origin = (struct spot){focus.column - screen->width / 2, focus.row - height / 2};
    screen->placed = true;
    origin->column = follow(origin->column, focus.column, next.column, screen->width, canvas.width);
    origin->row = follow(origin->row, focus.row, next.row, height, canvas.height);
    for (int i = 0; i < MIN(height, canvas.height); i++) {
        next_row(row);
        frame_print_tiles(&canvas, (struct spot){origin->column, origin->row + i}, screen->width);
    }
    free(canvas.tiles);
}

static void draw_message(struct span rest, int width, int *row)
{
    for (int i = 0; i < MESSAGE_ROWS_MAX && rest.size > 0; i++) {
        size_t size = MIN(rest.size, (size_t)width);
        while (size > 0 && size < rest.size && rest.data[size] != ' ')
            size--;
        if (size == 0 || i + 1 == MESSAGE_ROWS_MAX)
            size = rest.size;
        next_row(row);
        say(stdout, TONE_PLAIN, "%.*s", (int)size, rest.data);
        size += size < rest.size;
        rest = (struct span){rest.data + size, rest.size - size};
    }
}

static void draw_fault(const struct replay_view *view)
{
    const struct replay *replay = &view->replay;
    for (size_t i = 0; i < replay->fault_count; i++) {
        if (replay->faults[i].step == replay->step) {
            frame_print_fault(view, &replay->faults[i]);
            return;
        }
    }
}

void screen_draw(struct screen *screen, const struct replay_view *view, const char *prompt)
{
    const struct replay *replay = &view->replay;
    bool roomy = screen->height > CRAMPED_HEIGHT;
    int row = 0, text_rows = CRAMPED_TEXT_ROWS;
    if (roomy) {
        next_row(&row);
        frame_print_title(view);
        draw_message(buffer_span(&view->message), screen->width, &row);
        text_rows = TEXT_ROWS + row - 1;
    }
    draw_board(screen, replay, MAX(1, screen->height - text_rows), &row);
    if (roomy) {
        next_row(&row);
        say(stdout, TONE_FAINT, "%s", replay->scene->legend);
    }
    next_row(&row);
    frame_print_caption(replay);
    if (roomy) {
        next_row(&row);
        frame_print_lines(replay);
        next_row(&row);
        draw_fault(view);
    }
    next_row(&row);
    fputs("\033[J", stdout);
    say(stdout, TONE_FAINT, "%s", prompt);
    fflush(stdout);
}
