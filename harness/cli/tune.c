#include "base/text.h"
#include "cli/commands.h"
#include "cli/play_options.h"
#include "os/files.h"
#include "tune/driver.h"
#include "tune/findings.h"
#include "view/progress.h"
#include "view/terminal.h"
#include "view/tuning_view.h"

struct tune_call {
    const char *output;
    const char *journal; /* NULL if it cannot be resumed */
    struct play_options options;
    struct space space;
    struct tuner tuner;
    struct driver driver;
    struct progress progress;
};

enum {
    BEST_SHOWN_MAX = 36, /* bytes, so that the time left fits on a terminal's line */
    BEST_LOGGED_MAX = 120,
};

static void show_progress(void *context)
{
    struct tune_call *self = context;
    const struct search *search = &self->tuner.search;
    if (!progress_is_due(&self->progress))
        return;
    struct buffer values = {0}, line = {0};
    json_t *best = space_to_json(&self->space, &search->trials[search->best].setting);
    tuning_add_values(&values, best);
    buffer_add_text(&line, search_is_over(search) ? "confirming " : "best ");
    text_add_excerpt(&line, buffer_span(&values),
                     terminal_is_live(stderr) ? BEST_SHOWN_MAX : BEST_LOGGED_MAX);
    progress_show(&self->progress, self->tuner.played, tuner_expected_plays(&self->tuner),
                  buffer_text(&line));
    json_decref(best);
    buffer_free(&values);
    buffer_free(&line);
}

static bool prepare(struct tune_call *self, const struct call *call, struct error *error)
{
    struct play_options *options = &self->options;
    int metric = METRIC_COST;
    int64_t budget = -1;
    bool ready =
        call_choice(call, "metric", metric_names, &metric, error) &&
        call_integer(call, "budget", 0, TUNER_BUDGET_MAX, &budget, error) &&
        space_read(&self->space, call->operands[1], call_values(call, "parameter"),
                   call_values(call, "start"), error) &&
        (budget >= 0 ||
         fail_input(error, "tune needs --budget CASES, the most cases to play, such as 5000")) &&
        play_options_load(options, call, error) &&
        tuner_start(&self->tuner, &options->scenario, &options->selection, &self->space, metric,
                    (size_t)budget, error);
    self->driver = (struct driver){.tuner = &self->tuner,
                                   .schedule = options->schedule,
                                   .on_tick = show_progress,
                                   .context = self};
    return ready && driver_find_programs(&self->driver, &options->manifest, error) &&
           manifest_check_output(&options->manifest, "-o", self->output, error);
}

static bool open_journal(struct tune_call *self, bool resume, struct error *error)
{
    if (!self->journal)
        return !resume ||
               fail_input(error, "--resume needs -o FILE, as the interrupted tuning had");
    bool existed = is_file(self->journal);
    if (!manifest_check_not_input(&self->options.manifest, "-o", self->journal, error) ||
        !driver_open_journal(&self->driver, self->journal, &self->options.selection, resume, error))
        return false;
    if (existed && resume)
        say(stderr, TONE_PLAIN, "Resuming: %zu of %zu cases are done.\n", self->tuner.played,
            self->tuner.budget);
    else if (existed)
        say(stderr, TONE_PLAIN, "Starting over; --resume would have continued %s.\n",
            self->journal);
    return true;
}

static enum status play(struct tune_call *self, struct error *error)
{
    struct tuner *tuner = &self->tuner;
    struct span stray = space_stray_name(&self->space);
    if (stray.size > 0)
        say(stderr, TONE_WARNING, "%.*s has no -P, so the solver gets it as it stands.\n",
            (int)stray.size, stray.data);
    self->progress = progress_start("cases", tuner->played);
    bool done = driver_play(&self->driver, error);
    progress_clear(&self->progress);
    if (!done && tuner->played == 0)
        return error->status;
    struct tuning tuning = findings_of(tuner, self->driver.notes);
    struct document document = tuning_view(&tuning);
    terminal_show(terminal_beside(self->output), &document);
    json_t *json = arena_keep(&tuner->arena, file_to_json("tuning", tuning_members, &tuning));
    if (done && (!self->output || output_json(self->output, json, error))) {
        const struct trial *best = &tuner->search.trials[tuner->search.best];
        return best->failed < best->cases ? STATUS_OK : STATUS_FAILED;
    }
    if (self->journal)
        error_set(error, error->status,
                  "%s; %zu finished cases are in %s: add --resume to continue", error->text,
                  tuner->played, self->journal);
    return error->status;
}

static enum status tune(const struct call *call, struct error *error)
{
    struct tune_call self = {.output = call_value(call, "output")};
    if (self.output && !output_is_stream(self.output))
        self.journal = arena_printf(&self.options.arena, "%s.partial", self.output);
    bool ready =
        prepare(&self, call, error) && open_journal(&self, call_value(call, "resume"), error);
    enum status status = ready ? play(&self, error) : error->status;
    driver_close(&self.driver, error->status != STATUS_OK && self.tuner.played > 0);
    tuner_free(&self.tuner);
    arena_free(&self.space.arena);
    play_options_free(&self.options);
    return status;
}

const struct cli_command tune_command = {
    .name = "tune",
    .summary = "search for a solver's best parameters",
    .usage = "SCENARIO 'COMMAND' -P NAME RANGE... --budget CASES [OPTION]...",
    .details = "RANGE is 0..20 (whole numbers), 0.0..1.0, either with :log, or a list x,y,z.\n"
               "The best setting is compared with the start on cases that the search never saw.\n"
               "No shell runs the command.",
    .example = "fogtrap tune horse.json './mine {d} {w}' -P d 1..8 -P w 0.0..1.0 --budget 5000",
    .options =
        (const struct cli_option[]){
            {"parameter", 'P', "NAME RANGE", "the values that {NAME} may take; may be repeated"},
            {"start", 0, "NAME=VALUE", "the value to beat (default: the middle, or the first)"},
            {"budget", 0, "CASES", "the most cases to play, the confirmation included"},
            {"metric", 0, "METRIC", "cost (the default), score, cpu or relative"},
            {"output", 'o', "FILE", "also write the result as JSON; - is standard output"},
            {"resume", 0, NULL, "continue an interrupted tuning from FILE.partial"},
            OPTION_JOBS,
            OPTION_SEED,
            OPTION_CASE,
            OPTION_REUSE,
            OPTION_CPU_MS,
            OPTION_NO_PIN,
            {0},
        },
    .operands_min = 2,
    .operands_max = 2,
    .run = tune,
};
