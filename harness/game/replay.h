/* A dialogue cut into steps, any of which can be shown. Step 0 is the judge's opening; a later step
 * is a solver's line with its answer, or the opening of a further game. */
#ifndef FOGTRAP_GAME_REPLAY_H
#define FOGTRAP_GAME_REPLAY_H

#include "game/game.h"
#include "game/transcript_lines.h"

struct film_step {
    size_t end;    /* the remarks up to here have been heard */
    bool landmark; /* it breaks a rule or wins a game */
};

struct film_fault {
    size_t step;
    const struct remark *remark; /* NULL when it is the way that the dialogue ends */
    char *text;                  /* clean; quotes the remark */
};

struct film {
    const struct game_type *game;
    json_t *setup;
    struct buffer text;
    struct dialogue dialogue; /* from the opening on; every side is known */
    struct film_step *steps;
    size_t last_step;
    struct film_fault *faults; /* in order */
    size_t fault_count;
    bool ends_verbatim; /* with a line that is marked as the solver's */

    size_t step; /* the one that `scene` shows */
    struct scene *scene;
};

/* Takes over `text`, and finds the game from its first lines. `setup` is a checked one, or NULL.
 * Returns false if no game starts in the text; free the film even then. */
bool film_make(struct film *film, struct buffer *text, const json_t *setup);

/* `step` is at most last_step. */
void film_seek(struct film *film, size_t step);

/* The place of the step's first remark. */
size_t film_step_start(const struct film *film, size_t step);

/* The nearest landmark after (1) or before (-1) the present step; else that end of the film. */
size_t film_landmark(const struct film *film, int direction);

void film_free(struct film *film);

#endif
