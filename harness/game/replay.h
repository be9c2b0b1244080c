/* A dialogue cut into steps, any of which can be shown. Step 0 is the judge's opening; a later step
 * is a solver's line with its answer, or the opening of a further game. */
#ifndef FOGTRAP_GAME_REPLAY_H
#define FOGTRAP_GAME_REPLAY_H

#include "game/game.h"
#include "game/transcript_lines.h"

struct replay_step {
    size_t end; /* the lines up to here have been heard */
    bool event; /* it breaks a rule or wins a game */
    bool opens; /* a further game */
};

struct replay_fault {
    size_t step;
    const struct transcript_line *line; /* NULL when it is the way that the dialogue ends */
    char *text;                         /* clean; quotes the line */
};

struct replay {
    const struct game_type *game;
    json_t *setup;
    struct buffer text;
    struct transcript_lines dialogue; /* from the opening on; every side is known */
    struct replay_step *steps;
    size_t last_step;
    struct replay_fault *faults; /* in order */
    size_t fault_count;
    bool ends_verbatim; /* with a line that is marked as the solver's */

    size_t step; /* the one that `scene` shows */
    struct scene *scene;
};

/* Takes over `text`, and finds the game from its first lines. `setup` is a checked one, or NULL.
 * Returns false if no game starts in the text; free the replay even then. */
bool replay_make(struct replay *replay, struct buffer *text, const json_t *setup);

/* `step` is at most last_step. */
void replay_seek(struct replay *replay, size_t step);

/* Appends the start of what is said in the present step, clean and on one line. */
void replay_add_lines(const struct replay *replay, struct buffer *out, size_t line_bytes_max);

/* The step that opens the game which decided a case: the longest if it passed, else the last. */
size_t replay_deciding_game(const struct replay *replay, bool passed);

/* Whether two replays of one case differ, and the first step at which they do. */
bool replays_part(const struct replay *one, const struct replay *other, size_t *step);

void replay_free(struct replay *replay);

#endif
