/* One step of a film as text, for a pipe and for the viewer alike. Each of these prints one line
 * to standard output, without its end. */
#ifndef FOGTRAP_VIEW_REPLAY_FRAME_H
#define FOGTRAP_VIEW_REPLAY_FRAME_H

#include "game/replay.h"

/* A film, and what is said above it. */
struct showing {
    struct film film;
    struct buffer title;
    struct buffer message; /* may be empty */
    bool failed;
    bool has_line_numbers; /* the film is a file as it stands */
};

void frame_print_title(const struct showing *showing);

/* At most `width` tiles, from `start` to the right. */
void frame_print_tiles(const struct canvas *canvas, struct spot start, int width);

void frame_print_caption(const struct film *film);

/* The lines of the present step. */
void frame_print_remarks(const struct film *film);

void frame_print_fault(const struct showing *showing, const struct film_fault *fault);

/* The present step, whole, and the faults of all steps. */
void frame_print(const struct showing *showing);

#endif
