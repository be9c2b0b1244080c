#include "view/replay_choice.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "report/recorded_game.h"
#include "report/report.h"
#include "report/report_reader.h"
#include "view/terminal.h"

#define USUAL_TRANSCRIPTS "transcripts"

static bool has_passed(const json_t *item)
{
    return strcmp(json_text_at(item, "verdict"), verdict_names[VERDICT_AC]) == 0;
}

/* A judge's error comes last: it says nothing about the solver, and has no moves. */
static int urgency(const json_t *item)
{
    if (has_passed(item))
        return 1;
    return strcmp(json_text_at(item, "verdict"), verdict_names[VERDICT_JE]) == 0 ? 0 : 2;
}

static bool matters_more(const json_t *head, const json_t *item, const json_t *other)
{
    if (!has_passed(item) || !has_passed(other))
        return urgency(item) > urgency(other);
    if (json_number_at(item, "score") != json_number_at(other, "score"))
        return json_number_at(item, "score") < json_number_at(other, "score");
    return replay_rank(head, json_text_at(item, "id")) <
           replay_rank(head, json_text_at(other, "id"));
}

static void complain_of_no_match(const struct replay_request *request, const char *example,
                                 struct error *error)
{
    if (!*example)
        error_set(error, STATUS_BAD_INPUT, "%s: the report has no cases", request->name);
    else
        error_set(error, STATUS_BAD_INPUT, "%s: no case matches \"%s\"; it has ids such as \"%s\"",
                  request->name, request->pattern, example);
}

/* A new reference, or NULL. An id that reads as a glob still names its own case. */
static json_t *choose_case(struct report_reader *reader, const struct replay_request *request,
                           struct error *error)
{
    const char *pattern = request->pattern ? request->pattern : "*";
    json_t *chosen = NULL, *item;
    struct buffer example = {0};
    bool read;
    while ((read = report_next(reader, &item, error)) && item) {
        const char *id = json_text_at(item, "id");
        bool exact = strcmp(id, pattern) == 0;
        if (example.size == 0)
            buffer_add_text(&example, id);
        if (exact || (fnmatch(pattern, id, 0) == 0 &&
                      (!chosen || matters_more(report_reader_head(reader), item, chosen)))) {
            json_decref(chosen);
            chosen = json_incref(item);
        }
        if (exact)
            break;
    }
    if (read && !chosen)
        complain_of_no_match(request, buffer_text(&example), error);
    buffer_free(&example);
    if (read)
        return chosen;
    json_decref(chosen);
    return NULL;
}

static void describe(struct replay_view *view, const json_t *head, const json_t *item)
{
    view->failed = !has_passed(item);
    buffer_printf(&view->title, "%s  %s", json_text_at(item, "id"), json_text_at(item, "verdict"));
    if (view->failed) {
        buffer_printf(&view->title, " %s", json_text_at(item, "reason"));
        buffer_add_text(&view->message, json_text_at(item, "message"));
        return;
    }
    buffer_printf(&view->title, "  score %g, %.15g %s", json_number_at(item, "score"),
                  json_number_at(item, "cost"), replay_game(head)->cost_unit);
    if (json_is_number(json_object_get(item, "reference_cost")))
        buffer_printf(&view->title, " against the reference's %.15g",
                      json_number_at(item, "reference_cost"));
}

static void offer_command(const json_t *head, const char *id, const char *directory)
{
    struct buffer options = {0}, command = {0};
    buffer_add_text(&options, " --transcripts ");
    text_add_shell_word(&options, directory);
    report_add_again(&command, head, id, buffer_text(&options));
    say(stderr, STYLE_PLAIN, "To see all of this game, make its transcript and replay again:\n");
    say(stderr, STYLE_BOLD, "  %s\n", buffer_text(&command));
    buffer_free(&options);
    buffer_free(&command);
}

static bool load_replay(struct replay_view *view, struct replay_case source, const char *directory,
                        struct error *error)
{
    const char *id = json_text_at(source.item, "id"), *moves = replay_kept_moves(source.head, id);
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
        offer_command(source.head, id, directory);
    } else {
        loaded = fail_input(error, "%s keeps no moves of %s, and there is no %s", source.file, id,
                            buffer_text(&path));
        offer_command(source.head, id, directory);
    }
    buffer_free(&path);
    return loaded;
}

static const char *transcript_directory(const struct replay_request *request, const json_t *head)
{
    const char *recorded = json_text_at(json_object_get(head, "run"), "transcripts");
    if (request->transcripts)
        return request->transcripts;
    return *recorded ? recorded : USUAL_TRANSCRIPTS;
}

bool replay_choose(struct replay_view *view, const struct replay_request *request,
                   struct error *error)
{
    struct report_reader *reader = report_open(request->path, error);
    if (!reader)
        return false;
    const json_t *head = report_reader_head(reader);
    json_t *item = NULL;
    if (replay_game(head))
        item = choose_case(reader, request, error);
    else
        error_set(error, STATUS_BAD_INPUT,
                  "%s: only the built-in games have a picture; `fogtrap run --transcripts DIR` "
                  "writes an external judge's dialogues as text",
                  request->name);
    if (item)
        describe(view, head, item);
    bool loaded = item && load_replay(view, (struct replay_case){request->name, head, item},
                                      transcript_directory(request, head), error);
    json_decref(item);
    report_close(reader);
    return loaded;
}
