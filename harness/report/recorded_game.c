#include "report/recorded_game.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/random.h"
#include "match/outcome.h"
#include "os/files.h"

enum {
    DIALOGUE_BYTES_MAX = 256 << 20
};

/* A case being played again. */
struct rerun {
    json_t *setup;
    struct game *game;
    struct buffer reply;
    struct buffer text; /* as in a transcript */
};

const struct game_type *replay_game(const json_t *head)
{
    return game_type_named(json_text_at(json_object_get(head, "scenario"), "game"));
}

size_t replay_rank(const json_t *head, const char *id)
{
    const json_t *replays = json_object_get(head, "replays");
    for (size_t i = 0; i < json_array_size(replays); i++) {
        if (strcmp(json_text_at(json_array_get(replays, i), "id"), id) == 0)
            return i;
    }
    return SIZE_MAX;
}

const char *replay_kept_moves(const json_t *head, const char *id)
{
    const json_t *kept = json_array_get(json_object_get(head, "replays"), replay_rank(head, id));
    return json_string_value(json_object_get(kept, "moves"));
}

static void add_marked(struct buffer *text, enum side side, struct span lines)
{
    for (struct span line; span_cut(&lines, '\n', &line);) {
        buffer_add_byte(text, side);
        buffer_add(text, line);
        buffer_add_byte(text, '\n');
    }
}

/* A report may have been edited, and a game trusts its setup. */
static json_t *checked_setup(struct replay_case source, struct error *error)
{
    const struct game_type *type = replay_game(source.head);
    struct buffer place = {0};
    buffer_printf(&place, "%s: case %s", source.file, json_text_at(source.item, "id"));
    struct field item = field_root((json_t *)source.item, buffer_text(&place), error);
    struct field written = field_key(&item, "setup");
    json_t *recipe = json_object(), *setup = NULL;
    int64_t seed = 0;
    if (field_integer(field_key(&written, "seed"), 0, SEED_MAX, &seed) &&
        type->read_case(&written, recipe)) {
        setup = json_pack("{sI}", "seed", (json_int_t)seed);
        type->draw(recipe, seed, setup);
    }
    json_decref(recipe);
    buffer_free(&place);
    return setup;
}

static bool rerun_start(struct rerun *rerun, struct replay_case source, struct error *error)
{
    *rerun = (struct rerun){.setup = checked_setup(source, error)};
    if (!rerun->setup)
        return false;
    rerun->game = replay_game(source.head)->start(rerun->setup, &rerun->reply);
    add_marked(&rerun->text, SIDE_JUDGE, buffer_span(&rerun->reply));
    return true;
}

static void rerun_play(struct rerun *rerun, struct span line)
{
    add_marked(&rerun->text, SIDE_SOLVER, line);
    if (rerun->game->status != GAME_GOES_ON)
        return;
    buffer_truncate(&rerun->reply, 0);
    rerun->game->type->play(rerun->game, line, &rerun->reply);
    add_marked(&rerun->text, SIDE_JUDGE, buffer_span(&rerun->reply));
}

static bool rerun_matches(const struct rerun *rerun, const json_t *item)
{
    const char *const *names = rerun->game->type->metric_names;
    for (size_t i = 0; names[i]; i++) {
        if (json_number_at(json_object_get(item, "metrics"), names[i]) !=
            (double)rerun->game->metrics[i])
            return false;
    }
    return true;
}

static void rerun_free(struct rerun *rerun)
{
    json_decref(rerun->setup);
    game_free(rerun->game);
    buffer_free(&rerun->reply);
    buffer_free(&rerun->text);
}

/* Returns whether all of them were legal. */
static bool play_moves(struct rerun *rerun, const char *moves)
{
    const struct game_type *type = rerun->game->type;
    size_t size = strlen(moves);
    struct buffer line = {0};
    for (size_t at = 0; at + type->packed_size <= size; at += type->packed_size) {
        buffer_truncate(&line, 0);
        if (!type->unpack(moves + at, &line))
            break;
        rerun_play(rerun, buffer_span(&line));
    }
    buffer_free(&line);
    return rerun->game->moves.size == size;
}

/* Only legal moves are packed; a line that lost the case is the last of its `dialogue`. */
static void play_offending_line(struct rerun *rerun, const json_t *item)
{
    const json_t *dialogue = json_object_get(item, "dialogue");
    const char *last = json_string_value(json_array_get(dialogue, json_array_size(dialogue) - 1));
    if (last && last[0] == SIDE_SOLVER && last[1] && rerun->game->status != GAME_LOST)
        rerun_play(rerun, span_of(last + 1));
}

bool replay_from_moves(struct replay *replay, struct replay_case source, const char *moves,
                       bool *cut, struct error *error)
{
    struct rerun rerun;
    *replay = (struct replay){0};
    if (!rerun_start(&rerun, source, error))
        return false;
    bool legal = play_moves(&rerun, moves), whole = rerun_matches(&rerun, source.item);
    *cut = !whole && strlen(moves) >= OUTCOME_MOVES_MAX;
    if (whole)
        play_offending_line(&rerun, source.item);
    bool fits = legal && (whole || *cut) && replay_make(replay, &rerun.text, rerun.setup);
    rerun_free(&rerun);
    return fits || fail_input(error,
                              "%s: replays: the moves of %s do not play the game that its setup "
                              "and metrics describe; was the report edited?",
                              source.file, json_text_at(source.item, "id"));
}

static bool read_dialogue(const char *path, const char *name, struct buffer *text,
                          struct error *error)
{
    if (!file_read(path, DIALOGUE_BYTES_MAX + 1, text))
        return fail_errno(error, name, "read it");
    if (text->size > DIALOGUE_BYTES_MAX)
        return fail_input(error, "%s: a dialogue is at most 256 MB", name);
    struct span rest = buffer_span(text);
    if (!json_skip_mark(name, &rest, error))
        return false;
    buffer_keep_last(text, rest.size);
    return true;
}

/* Returns whether the judge said the same again. */
static bool play_transcript(struct rerun *rerun, struct span text)
{
    struct transcript_lines dialogue = transcript_lines_split(text);
    struct buffer tidied = {0};
    for (size_t i = 0; i < dialogue.count; i++) {
        add_marked(&tidied, dialogue.lines[i].side, dialogue.lines[i].text);
        if (dialogue.lines[i].side == SIDE_SOLVER)
            rerun_play(rerun, dialogue.lines[i].text);
    }
    bool same =
        tidied.size == rerun->text.size && memcmp(tidied.data, rerun->text.data, tidied.size) == 0;
    buffer_free(&tidied);
    free(dialogue.lines);
    return same;
}

bool replay_from_transcript(struct replay *replay, struct replay_case source, const char *path,
                            bool *same_game, struct error *error)
{
    struct rerun rerun = {0};
    struct buffer text = {0};
    *replay = (struct replay){0};
    bool made = read_dialogue(path, path, &text, error) && rerun_start(&rerun, source, error) &&
                ((play_transcript(&rerun, buffer_span(&text)) &&
                  replay_make(replay, &rerun.text, rerun.setup)) ||
                 fail_input(error,
                            "%s: the judge's lines are not those of %s in %s; is it from another "
                            "scenario or seed?",
                            path, json_text_at(source.item, "id"), source.file));
    *same_game = made && rerun_matches(&rerun, source.item);
    rerun_free(&rerun);
    buffer_free(&text);
    return made;
}

bool replay_from_file(struct replay *replay, const char *path, const char *name,
                      struct error *error)
{
    struct buffer text = {0};
    *replay = (struct replay){0};
    bool made = read_dialogue(path, name, &text, error) &&
                (replay_make(replay, &text, NULL) ||
                 fail_input(error,
                            "%s: this is neither a report nor a dialogue of a built-in game, "
                            "which starts with the judge's opening lines; `fogtrap replay --help` "
                            "shows one",
                            name));
    buffer_free(&text);
    return made;
}
