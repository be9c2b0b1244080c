#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/figure.h"
#include "cli/commands.h"
#include "cli/play_options.h"
#include "cli/results.h"
#include "match/kept_file.h"
#include "os/files.h"
#include "report/identity.h"
#include "view/progress.h"
#include "view/terminal.h"

struct run_call {
    const char *output;
    const char *journal; /* NULL if the run cannot be resumed */
    struct play_options options;
    struct run run;
    struct progress progress;
};

static bool open_journal(struct run_call *self, bool resume, struct error *error)
{
    struct result_store *store = self->run.store;
    if (!self->journal)
        return result_store_open(store, NULL, NULL, false, error);
    bool existed = is_file(self->journal);
    json_t *identity =
        arena_keep(&self->options.arena, identity_of(&self->run.report, &self->options.selection));
    if (!manifest_check_not_input(&self->options.manifest, "-o", self->journal, error) ||
        !result_store_open(store, self->journal, identity, resume, error))
        return false;
    if (existed && resume)
        say(stderr, TONE_PLAIN, "Resuming: %zu of %zu cases are done.\n", result_store_count(store),
            self->options.selection.count);
    else if (existed)
        say(stderr, TONE_PLAIN, "Starting over; --resume would have continued %s.\n",
            self->journal);
    return true;
}

static void show_progress(void *context)
{
    struct run_call *self = context;
    struct summary *summary = &self->run.report.summary;
    if (!progress_is_due(&self->progress))
        return;
    summary_update(summary);
    char standing[128];
    snprintf(standing, sizeof standing, "%" PRId64 " failed, score %s so far",
             summary->totals.cases - summary->totals.passed,
             figure_score(summary->totals.score, summary->max_score_played).text);
    progress_show(&self->progress, result_store_count(self->run.store),
                  self->options.selection.count, standing);
}

static enum status play(struct run_call *self, const struct call *call, struct error *error)
{
    struct run *run = &self->run;
    self->progress = progress_start("cases", result_store_count(run->store));
    bool played = run_play(run, show_progress, self, error);
    progress_clear(&self->progress);
    if (run->cut_count > 0)
        say(stderr, TONE_WARNING,
            "The files of %s were cut, such as those of %s: a stream keeps its first %d MiB, and a "
            "transcript %d MiB.\n",
            figure_count((double)run->cut_count, "case").text, run->first_cut,
            STREAM_BYTES_MAX >> 20, TRANSCRIPT_BYTES_MAX >> 20);
    enum status status =
        played ? deliver_report(&run->report, run->store, call, error) : error->status;
    double startup = run_avoidable_startup(run);
    if (error->status == STATUS_OK && startup > 0.5)
        say(terminal_beside(self->output), TONE_PLAIN,
            "Starting the solver took about %.0f%% of this run. With --reuse one process plays "
            "many cases, if it has the loop that the starters of `fogtrap init` have.\n",
            100 * startup);
    if (error->status != STATUS_OK && self->journal && result_store_count(run->store) > 0)
        error_set(error, error->status,
                  "%s; %zu finished cases are in %s: add --resume to continue", error->text,
                  result_store_count(run->store), self->journal);
    return status;
}

static enum status run(const struct call *call, struct error *error)
{
    struct run_call self = {.output = call_value(call, "output")};
    bool resume = call_value(call, "resume");
    if (self.output && !output_is_stream(self.output))
        self.journal = arena_printf(&self.options.arena, "%s.partial", self.output);
    bool ready = (self.journal || !resume ||
                  fail_input(error, "--resume needs -o FILE, as the interrupted run had")) &&
                 play_options_prepare_run(&self.options, call, &self.run, error) &&
                 open_journal(&self, resume, error);
    enum status status = ready ? play(&self, call, error) : error->status;
    run_free(&self.run, error->status != STATUS_OK);
    play_options_free(&self.options);
    return status;
}

const struct cli_command run_command = {
    .name = "run",
    .summary = "score a solver on a scenario",
    .usage = "SCENARIO [OPTION]... -- SOLVER ARG...",
    .details =
        "SCENARIO is a file or a bundled name; a SOLVER @NAME is a bundled solver.\n"
        "Exits 0 if every case passed, 1 if one failed, 3 if the fault is not the solver's.\n",
    .example = "fogtrap run horse-expected -o mine.json -- python3 mine.py",
    .options =
        (const struct cli_option[]){
            {"output", 'o', "FILE", "write the JSON report; - is standard output"},
            OPTION_JOBS,
            OPTION_SEED,
            OPTION_CASE,
            OPTION_NAME,
            OPTION_NOTE,
            OPTION_NO_HISTORY,
            OPTION_TRANSCRIPTS,
            OPTION_KEEP,
            {"fail-fast", 0, NULL, "stop at the first failed case"},
            {"resume", 0, NULL, "continue an interrupted run from FILE.partial"},
            {"shard", 0, "I/N", "play only the I-th of N shares of the cases"},
            OPTION_REFERENCE,
            OPTION_REUSE,
            OPTION_NO_PIN,
            OPTION_REPEAT,
            OPTION_CPU_MS,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .takes_solver = true,
    .run = run,
};
