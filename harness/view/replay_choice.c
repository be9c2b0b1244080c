#include "view/replay_choice.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/figure.h"
#include "base/text.h"
#include "report/recorded_game.h"
#include "view/terminal.h"

#define USUAL_TRANSCRIPTS "transcripts"

/* A judge's error comes last: it says nothing about the solver, and has no moves. */
static int urgency(const struct case_result *result)
{
    return result->verdict == VERDICT_JE ? 0 : result->verdict == VERDICT_AC ? 1 : 2;
}

static bool matters_more(const struct report *report, const struct case_result *result,
                         const struct case_result *other)
{
    if (result->verdict != VERDICT_AC || other->verdict != VERDICT_AC)
        return urgency(result) > urgency(other);
    if (result->score != other->score)
        return result->score < other->score;
    const struct kept_game *kept = report_kept_game(report, result->id),
                           *rival = report_kept_game(report, other->id);
    return kept && (!rival || kept < rival);
}

/* An id that reads as a glob still names its own case. */
static bool choose_case(struct case_result *chosen, struct report_reader *reader,
                        const char *pattern, struct arena *arena, struct error *error)
{
    const struct case_result *result;
    const char *example = NULL;
    bool read = true, exact = false;
    while (!exact && (read = report_next(reader, &result, error)) && result) {
        example = example ? example : arena_printf(arena, "%s", result->id);
        exact = strcmp(result->id, pattern) == 0;
        if (exact || (fnmatch(pattern, result->id, 0) == 0 &&
                      (!chosen->id || matters_more(&reader->report, result, chosen))))
            record_copy(case_result_members, result, chosen, arena);
    }
    if (!read || chosen->id)
        return read;
    return example ? fail_input(error, "%s: no case matches \"%s\"; it has ids such as \"%s\"",
                                reader->name, pattern, example)
                   : fail_input(error, "%s: the report has no cases", reader->name);
}

static void describe(struct replay_view *view, const struct case_result *result, const char *unit)
{
    view->failed = result->verdict != VERDICT_AC;
    buffer_printf(&view->title, "%s  %s", result->id, verdict_names[result->verdict]);
    if (view->failed) {
        buffer_printf(&view->title, " %s", result->reason);
        buffer_add_text(&view->message, result->message);
        return;
    }
    buffer_printf(&view->title, "  score %s, %s %s", figure_number(result->score).text,
                  figure_beside(result->cost, result->reference_cost).text, unit);
    if (!isnan(result->reference_cost))
        buffer_printf(&view->title, " against the reference's %s",
                      figure_beside(result->reference_cost, result->cost).text);
}

static void offer_command(struct replay_case source, const char *directory)
{
    struct arena arena = {0};
    struct buffer options = {0};
    buffer_add_text(&options, " --transcripts ");
    text_add_shell_word(&options, directory);
    say(stderr, TONE_PLAIN, "To see all of this game, make its transcript and replay again:\n");
    say(stderr, TONE_STRONG, "  %s\n",
        report_again(&source.reader->report, source.result->id, arena_take(&arena, &options),
                     &arena));
    arena_free(&arena);
}

static bool load_replay(struct replay_view *view, struct replay_case source, const char *directory,
                        struct error *error)
{
    const struct kept_game *kept = report_kept_game(&source.reader->report, source.result->id);
    const char *id = source.result->id, *moves = kept ? kept->moves : NULL;
    bool cut = false;
    if (moves && !replay_from_moves(&view->replay, source, moves, &cut, error))
        return false;
    if (moves && !cut)
        return true;

    struct buffer path = {0};
    buffer_printf(&path, "%s/%s.interaction", directory, id);
    bool loaded = true, same_game;
    if (access(buffer_text(&path), F_OK) == 0) {
        replay_free(&view->replay);
        loaded =
            replay_from_transcript(&view->replay, source, buffer_text(&path), &same_game, error);
        if (!same_game)
            buffer_add_text(&view->title, "  (the transcript is of a run that went otherwise)");
    } else if (moves) {
        buffer_add_text(&view->title, "  (the report keeps only the start)");
        offer_command(source, directory);
    } else {
        loaded = fail_input(error, "%s keeps no moves of %s, and there is no %s",
                            source.reader->name, id, buffer_text(&path));
        offer_command(source, directory);
    }
    buffer_free(&path);
    return loaded;
}

bool replay_choose(struct replay_view *view, struct report_reader *reader,
                   const struct replay_request *request, struct error *error)
{
    const struct game_type *game = game_type_named(reader->report.scenario.game);
    if (!game->picture)
        return fail_input(
            error,
            "%s: only the built-in games have a picture; `fogtrap run --transcripts DIR` "
            "writes an external judge's dialogues as text",
            reader->name);
    const char *directory =
        request->transcripts ? request->transcripts : reader->report.run.transcripts;
    struct arena arena = {0};
    struct case_result result = {0};
    bool loaded =
        choose_case(&result, reader, request->pattern ? request->pattern : "*", &arena, error);
    if (loaded)
        describe(view, &result, game->cost_unit);
    loaded = loaded && load_replay(view, (struct replay_case){reader, &result},
                                   directory ? directory : USUAL_TRANSCRIPTS, error);
    arena_free(&arena);
    return loaded;
}
