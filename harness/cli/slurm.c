#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/merge.h"
#include "cli/play_options.h"
#include "os/files.h"
#include "os/output.h"
#include "report/reference_costs.h"
#include "report/report_reader.h"
#include "slurm/monitor.h"
#include "slurm/tool.h"
#include "view/terminal.h"

/* Every other option goes to each task's `fogtrap run`. */
static const char *const own_options[] = {"shards", "sbatch", "output", "jobs", "resume"};

struct launch {
    const struct call *call;
    const char *output;
    struct play_options options;
    struct scenario scenario;
    struct command solver;
    struct selection selection;
    struct reference_costs costs;
    struct submission submission;
    struct workspace workspace;
    int64_t shard_count;
    struct buffer run_words;
};

static bool read_options(struct launch *launch, struct error *error)
{
    const struct call *call = launch->call;
    if (!call_value(call, "shards"))
        return fail_input(error, "slurm needs --shards N, the number of tasks");
    if (!launch->output || output_is_stream(launch->output))
        return fail_input(error, "slurm needs -o FILE, on a file system that the nodes share");
    if (!call_integer(call, "shards", 1, SCENARIO_CASES_MAX, &launch->shard_count, error) ||
        !play_options_read(&launch->options, call, error))
        return false;
    launch->submission.jobs = call_value(call, "jobs") ? launch->options.jobs : 0;
    for (const char *const *line = call_values(call, "sbatch"); *line; line++) {
        if (!submission_add_options(&launch->submission, *line, error))
            return false;
    }
    return true;
}

static bool check_rereadable(const char *path, struct error *error)
{
    return !path || !output_is_stream(path) ||
           fail_input(error, "%s: every task must read it, so it must be a file", path);
}

/* What `run` would refuse is refused here, and not after hours in the queue. */
static bool read_inputs(struct launch *launch, struct error *error)
{
    const struct call *call = launch->call;
    const char *source = call->operands[0], *reference = call_value(call, "reference-report");
    if (!check_rereadable(source, error) || !check_rereadable(reference, error) ||
        !scenario_load(&launch->scenario, source, &launch->options.overrides, error) ||
        !play_options_find_solver(&launch->solver, call, launch->scenario.game, error) ||
        !selection_make(&launch->selection, &launch->scenario, launch->options.globs,
                        (struct shard){0}, error))
        return false;
    launch->shard_count = MIN(launch->shard_count, (int64_t)launch->selection.count);
    return output_check_not_input(launch->output,
                                  (const char *[]){source, launch->solver.path, NULL}, error) &&
           output_check(launch->output, error) &&
           (!reference || reference_costs_read(&launch->costs, reference, &launch->scenario,
                                               &launch->selection, error));
}

static bool check_array_size(const struct launch *launch, struct error *error)
{
    long limit = launch->submission.for_other_cluster ? -1 : array_size_limit();
    if (limit == 0)
        return fail_input(error, "this cluster takes no job arrays (see its MaxArraySize)");
    return limit < 0 || launch->shard_count <= limit ||
           fail_input(error,
                      "--shards: this cluster takes at most %ld in an array (see its MaxArraySize "
                      "and max_array_tasks)",
                      limit);
}

static bool is_own(const struct cli_option *option)
{
    for (size_t i = 0; i < COUNT_OF(own_options); i++) {
        if (strcmp(option->name, own_options[i]) == 0)
            return true;
    }
    return false;
}

static void add_run_words(struct buffer *out, const struct launch *launch)
{
    const struct call *call = launch->call;
    buffer_add_byte(out, ' ');
    text_add_shell_word(out, call->operands[0]);
    for (const struct cli_option *option = call->command->options; option->name; option++) {
        for (const char *const *value = call_values(call, option->name); *value && !is_own(option);
             value++) {
            buffer_printf(out, " --%s%s", option->name, option->value ? "=" : "");
            if (option->value)
                text_add_shell_word(out, *value);
        }
    }
    buffer_add_text(out, " -- ");
    command_add_quoted(out, &launch->solver);
}

/* Where and how the tasks run, --sbatch and -j, may change between calls; this may not. */
static json_t *describe_identity(const struct launch *launch)
{
    const struct scenario *scenario = &launch->scenario;
    return json_pack(
        "{sssssssIs[ss]s[ss]ss}", "scenario or its seed", scenario->digest.text, "solver's program",
        command_digest(&launch->solver).text, "command line", buffer_text(&launch->run_words),
        "number of shards", (json_int_t)launch->shard_count, "reference",
        command_digest(&scenario->reference).text, digest_of(launch->costs.hash).text,
        "judge's program", command_digest(&scenario->judge.command).text,
        command_digest(&scenario->judge.checker).text, "version of fogtrap", FOGTRAP_VERSION);
}

/* A report that is damaged, or has JE cases, says nothing about the solver. */
static void drop_unsound_shards(const struct launch *launch)
{
    for (int64_t shard = 1; shard <= launch->shard_count; shard++) {
        char *path = workspace_shard_path(&launch->workspace, shard, ".json");
        struct error trouble;
        struct report_reader *reader = report_open(path, &trouble);
        const json_t *summary =
            reader ? json_object_get(report_reader_head(reader), "summary") : NULL;
        if (reader ? json_integer_at(json_object_get(summary, "verdicts"), "JE") > 0
                   : trouble.status == STATUS_BAD_INPUT)
            unlink(path);
        report_close(reader);
        free(path);
    }
}

static bool prepare_workspace(struct launch *launch, bool is_running, struct error *error)
{
    const struct workspace *workspace = &launch->workspace;
    add_run_words(&launch->run_words, launch);
    json_t *identity = describe_identity(launch);
    const char *change = workspace_difference(workspace, identity);
    bool fine = !change || !(is_running || call_value(launch->call, "resume")) ||
                fail_input(error, "%s: cannot continue: the %s has changed since that run; %s",
                           workspace->directory, change,
                           is_running ? "its job is still in the queue, so scancel that first"
                                      : "leave out --resume to start over");
    if (fine && change) {
        say(stderr, STYLE_PLAIN, "Starting over: the %s has changed since the last run.\n", change);
        workspace_clear(workspace);
    } else if (fine) {
        drop_unsound_shards(launch);
    }
    struct buffer script = {0};
    fine = fine &&
           submission_add_script(&launch->submission, workspace, launch->shard_count,
                                 buffer_text(&launch->run_words), &script, error) &&
           workspace_prepare(workspace, identity, buffer_text(&script), error);
    buffer_free(&script);
    json_decref(identity);
    return fine;
}

static bool play_shards(struct launch *launch, struct error *error)
{
    struct workspace *workspace = &launch->workspace;
    struct sharded_run run = {workspace, &launch->submission, launch->shard_count,
                              launch->selection.count};
    struct job_array earlier;
    bool is_running = false;
    tools_hold_signals();
    bool played = check_array_size(launch, error) &&
                  workspace_open(workspace, launch->output, error) &&
                  (!workspace_load_array(workspace, &earlier) ||
                   array_is_active(&earlier, workspace->script, &is_running, error)) &&
                  prepare_workspace(launch, is_running, error) &&
                  slurm_monitor(&run, is_running ? &earlier : NULL, error);
    tools_release_signals();
    if (!played && workspace->lock >= 0 && !workspace_load_array(workspace, &earlier))
        workspace_remove(workspace);
    return played;
}

static enum status merge_shards(struct launch *launch, struct error *error)
{
    char **paths = must_calloc(launch->shard_count + 1, sizeof *paths);
    for (int64_t i = 0; i < launch->shard_count; i++)
        paths[i] = workspace_shard_path(&launch->workspace, i + 1, ".json");
    enum status status = merge_and_summarize((const char *const *)paths, launch->output, error);
    words_free(paths);
    if (status == STATUS_OK || status == STATUS_FAILED)
        workspace_remove(&launch->workspace);
    return status;
}

static enum status slurm(const struct call *call, struct error *error)
{
    struct launch launch = {
        .call = call, .output = call_value(call, "output"), .workspace.lock = -1};
    bool played = read_options(&launch, error) && read_inputs(&launch, error) &&
                  tools_check(error) && play_shards(&launch, error);
    enum status status = played ? merge_shards(&launch, error) : error->status;
    workspace_close(&launch.workspace);
    submission_free(&launch.submission);
    buffer_free(&launch.run_words);
    json_decref(launch.costs.solver);
    free(launch.costs.by_place);
    free(launch.selection.indices);
    command_free(&launch.solver);
    scenario_free(&launch.scenario);
    return status;
}

static const struct cli_option options[] = {
    {"shards", 0, "N", "split the cases over N tasks"},
    {"output", 'o', "FILE", "write the JSON report; the tasks work in FILE.shards"},
    {"sbatch", 0, "OPTIONS", "pass these on to sbatch; may be repeated"},
    {"jobs", 'j', "N", "ask for N CPUs a task (default: use those that Slurm grants)"},
    OPTION_SEED,
    OPTION_CASE,
    {"name", 0, "NAME", "the solver's name in the report"},
    {"transcripts", 0, "DIR", "write each dialogue to DIR/ID.interaction"},
    {"fail-fast", 0, NULL, "stop each shard at its first failed case"},
    {"resume", 0, NULL, "refuse to start over if the run has changed"},
    {"reference-report", 0, "FILE", "take the reference's costs from this report"},
    OPTION_NO_PIN,
    OPTION_REPEAT,
    OPTION_CPU_MS,
    {0},
};

const struct cli_command slurm_command = {
    .name = "slurm",
    .summary = "spread a run over a Slurm cluster",
    .usage = "SCENARIO --shards N -o FILE [OPTION]... -- SOLVER ARG...",
    .details = "Submits one job array, waits, merges, and exits as run would. After a failure\n"
               "or Ctrl-C, the same command plays only what is missing.\n",
    .example = "fogtrap slurm horse-contest --shards 8 --sbatch '-c 4 -t 30' -o r.json -- ./mine",
    .options = options,
    .operands_min = 1,
    .operands_max = 1,
    .takes_solver = true,
    .run = slurm,
};
