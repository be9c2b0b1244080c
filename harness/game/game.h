/* The rules of a game. Nothing here does I/O: the caller carries the lines.
 *
 * A case goes through three forms, all JSON objects: as the user wrote it; a *recipe*, checked
 * and with every default filled in; and a *setup*, a recipe with a seed and nothing left to
 * chance. A setup is itself a valid case, and plays the same game when read again. */
#ifndef FOGTRAP_GAME_GAME_H
#define FOGTRAP_GAME_GAME_H

#include <jansson.h>
#include <stdint.h>

#include "base/field.h"
#include "base/verdict.h"
#include "game/picture.h"

enum {
    GAME_METRICS_MAX = 3
};

enum game_status {
    GAME_GOES_ON,
    GAME_WON,
    GAME_LOST,
};

/* A game in progress. Each game's own state starts with this. */
struct game {
    const struct game_type *type;
    enum game_status status;
    enum reason reason;    /* once lost */
    struct buffer message; /* once lost: what happened, without the place */
    double cost;           /* once won */
    int64_t metrics[GAME_METRICS_MAX];
    struct buffer moves; /* the solver's legal lines, each packed into `packed_size` letters */
};

/* Who judges a game. scenario/judge_type.c and match/match.c each have a table by this. */
enum judge_kind {
    JUDGE_BUILT_IN,
    JUDGE_EXTERNAL,
};

struct game_type {
    const char *name;
    enum judge_kind judge;
    const char *suggested_solver;
    const char *const *case_keys;    /* NULL-ended */
    const char *const *metric_names; /* NULL-ended */
    const char *cost_unit;
    bool scores_by_min; /* a group's default scoring */
    size_t packed_size;
    const struct picture_type *picture; /* NULL if it cannot be replayed */

    /* Checks the case's own keys and adds them to `recipe`. */
    bool (*read_case)(const struct field *written, json_t *recipe);

    /* Adds to `setup` what the recipe says and what it leaves to chance. Frozen. */
    void (*draw)(const json_t *recipe, uint64_t seed, json_t *setup);

    /* Appends the judge's first lines to `opening`. */
    struct game *(*start)(const json_t *setup, struct buffer *opening);

    /* Judges one solver line that is not blank, given without its line end, and appends the answer
     * to `reply`. Only while the status is GAME_GOES_ON. */
    void (*play)(struct game *game, struct span line, struct buffer *reply);

    /* Appends where the game stands, such as "move 42". */
    void (*add_place)(const struct game *game, struct buffer *out);

    /* Appends the solver line that `packed_size` letters stand for; false if they are no move. */
    bool (*unpack)(const char *packed, struct buffer *line);

    /* Frees what the game's own state points to. May be NULL. */
    void (*release)(struct game *game);
};

/* NULL-ended: NAME_game for each folder here, and then the external game. That one stands for any
 * game whose judge is a program; it has names and `draw`, but no rules. */
extern const struct game_type *const game_types[];

/* A name that we do not know gives the external game. */
const struct game_type *game_type_named(const char *name);

/* A `draw` for a game that leaves nothing to chance. */
void game_draw_nothing(const json_t *recipe, uint64_t seed, json_t *setup);

void game_free(struct game *game);

#endif
