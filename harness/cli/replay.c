#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/inputs.h"
#include "report/recorded_game.h"
#include "view/replay_choice.h"
#include "view/replay_viewer.h"

enum {
    GLANCE_BYTES = 4096
};

static bool looks_like_json(struct input *input)
{
    char start[GLANCE_BYTES + 1] = "";
    input_read(input, start, GLANCE_BYTES, 0);
    return start[strspn(start, "\xef\xbb\xbf \t\r\n")] == '{';
}

static bool load_dialogue(struct replay_view *view, struct input *input,
                          const struct replay_request *request, struct error *error)
{
    if (!replay_from_file(&view->replay, input, error))
        return false;
    if (request->pattern || request->transcripts)
        return fail_input(error, "%s is one dialogue; --%s goes with a report", input->name,
                          request->pattern ? "case" : "transcripts");
    size_t faults = view->replay.fault_count;
    view->has_line_numbers = true;
    view->failed = faults > 0;
    buffer_printf(&view->title, "%s  %s game, ", input->name, view->replay.game->name);
    if (faults == 0)
        buffer_add_text(&view->title, "no rule broken");
    else
        buffer_printf(&view->title, "%zu fault%s", faults, faults == 1 ? "" : "s");
    return true;
}

static bool load(struct replay_view *view, const struct call *call, struct error *error)
{
    struct replay_request request = {call_value(call, "case"), call_value(call, "transcripts")};
    struct input input;
    bool loaded = open_input(&input, call->operands[0], NULL, error);
    if (loaded && looks_like_json(&input)) {
        struct report_reader *reader = report_open_input(input, NULL, error);
        loaded = reader && replay_choose(view, reader, &request, error);
        report_close(reader);
        return loaded;
    }
    loaded = loaded && load_dialogue(view, &input, &request, error);
    input_close(&input);
    return loaded;
}

static enum status show(struct replay_view *view, const struct call *call, struct error *error)
{
    bool live = viewer_is_possible();
    int64_t step = live ? 0 : (int64_t)view->replay.last_step;
    if (!call_integer(call, "step", 0, (int64_t)view->replay.last_step, &step, error))
        return error->status;
    replay_seek(&view->replay, step);
    if (live)
        return viewer_run(view, error);
    frame_print(view);
    return STATUS_OK;
}

static enum status replay(const struct call *call, struct error *error)
{
    struct replay_view view = {0};
    enum status status = load(&view, call, error) ? show(&view, call, error) : error->status;
    replay_free(&view.replay);
    buffer_free(&view.title);
    buffer_free(&view.message);
    return status;
}

const struct cli_command replay_command = {
    .name = "replay",
    .summary = "draw a game from a report, a transcript or a typed dialogue",
    .usage = "REPORT|TRANSCRIPT [OPTION...]",
    .details = "Into a pipe it prints the last position. On a terminal, the keys are:\n"
               "  Left, Right   one step        Up, Down    10 steps     PgUp, PgDn   100 steps\n"
               "  Home, End     either end      N Enter     step N       n, p         next, "
               "previous event\n"
               "  space         play or pause   +, -        speed        q            quit\n"
               "An event is a broken rule or a won game. A typed dialogue is both sides' lines in\n"
               "order, such as \"1 20\", \"CAT 0 1\", \"BLOCK 0 3\". \"-\" reads standard input.\n",
    .example = "fogtrap replay report.json --case large/walk/17",
    .options =
        (const struct cli_option[]){
            {"case", 0, "ID",
             "a case, or a glob (default: the first failure, else the lowest score)"},
            {"step", 0, "N", "the step to print or to start at; 0 is the opening"},
            {"transcripts", 0, "DIR", "where to look for a case whose moves the report lacks"},
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = replay,
};
