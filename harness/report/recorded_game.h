/* Replays, from a report's cases and from files of dialogue. A case is played again by the game's
 * own rules, from its setup and the solver's moves: no program runs. */
#ifndef FOGTRAP_REPORT_RECORDED_GAME_H
#define FOGTRAP_REPORT_RECORDED_GAME_H

#include "game/replay.h"

/* A case of a report, both checked by report/report_reader.h. */
struct replay_case {
    const char *file; /* for messages */
    const json_t *head, *item;
};

/* NULL for an external judge's. */
const struct game_type *replay_game(const json_t *head);

/* The case's place in `replays`, where the worst come first; SIZE_MAX if it is not there. */
size_t replay_rank(const json_t *head, const char *id);

/* The packed moves that the report keeps for a case, or NULL. */
const char *replay_kept_moves(const json_t *head, const char *id);

/* Free the replay even if one of these fails. */

/* `*cut` says whether the game went on past the moves that the report keeps. */
bool replay_from_moves(struct replay *replay, struct replay_case source, const char *moves,
                       bool *cut, struct error *error);

/* Fails unless the judge's lines are this case's. `*same_game` says whether the solver also did as
 * it did in the report, as far as the metrics show. */
bool replay_from_transcript(struct replay *replay, struct replay_case source, const char *path,
                            bool *same_game, struct error *error);

/* Any dialogue of a built-in game. `name` is for messages. */
bool replay_from_file(struct replay *replay, const char *path, const char *name,
                      struct error *error);

#endif
