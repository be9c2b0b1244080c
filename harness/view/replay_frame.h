/* One step of a replay as text, for a pipe and for the viewer alike. Each of these prints one line
 * to standard output, without its end. */
#ifndef FOGTRAP_VIEW_REPLAY_FRAME_H
#define FOGTRAP_VIEW_REPLAY_FRAME_H

#include "game/replay.h"

/* A replay, and what is said above it. */
struct replay_view {
    struct replay replay;
    struct buffer title;
    struct buffer message; /* may be empty */
    bool failed;
    bool has_line_numbers; /* the replay is a file as it stands */
};

void frame_print_title(const struct replay_view *view);

/* At most `width` tiles, from `start` to the right. */
void frame_print_tiles(const struct canvas *canvas, struct spot start, int width);

void frame_print_caption(const struct replay *replay);

/* The lines of the present step. */
void frame_print_lines(const struct replay *replay);

void frame_print_fault(const struct replay_view *view, const struct replay_fault *fault);

/* The present step, whole, and the faults of all steps. */
void frame_print(const struct replay_view *view);

#endif
