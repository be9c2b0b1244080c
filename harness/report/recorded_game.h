/* Replays, from a report's cases and from files of dialogue. A case is played again by the game's
 * own rules, from its setup and the solver's moves: no program runs. */
#ifndef FOGTRAP_REPORT_RECORDED_GAME_H
#define FOGTRAP_REPORT_RECORDED_GAME_H

#include "game/replay.h"
#include "report/report_reader.h"

/* A case of a report whose game has a picture. */
struct replay_case {
    const struct report_reader *reader;
    const struct case_result *result;
};

/* Free the replay even if one of these fails. */

/* `*cut` says whether the game went on past the moves that the report keeps. */
bool replay_from_moves(struct replay *replay, struct replay_case source, const char *moves,
                       bool *cut, struct error *error);

/* Fails unless the judge's lines are this case's. `*same_game` says whether the solver also did as
 * it did in the report, as far as the metrics show. */
bool replay_from_transcript(struct replay *replay, struct replay_case source, const char *path,
                            bool *same_game, struct error *error);

/* A new array of all the marked lines of a built-in game that was just played. */
json_t *dialogue_to_json(const struct game_type *type, json_t *setup,
                         const struct outcome *outcome);

/* From such an array. */
bool replay_from_lines(struct replay *replay, struct field lines);

/* Any dialogue of a built-in game. */
bool replay_from_file(struct replay *replay, struct input *input, struct error *error);

#endif
