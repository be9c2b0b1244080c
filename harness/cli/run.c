#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/play_options.h"
#include "os/files.h"
#include "os/output.h"
#include "report/reference_costs.h"
#include "report/report.h"
#include "run/run.h"
#include "view/progress.h"
#include "view/summary.h"
#include "view/terminal.h"

struct session {
    const struct call *call;
    const char *output;
    struct play_options options;
    struct shard shard;
    struct scenario scenario;
    struct command solver;
    struct selection selection;
    struct reference_costs costs;
    json_t *head;
    struct result_store *store;
    bool resumable;
    struct progress progress;
};

static bool read_shard(const char *text, struct shard *shard, struct error *error)
{
    int index = 0, count = 0, end = 0;
    if (text && (sscanf(text, "%7d /%7d%n", &index, &count, &end) != 2 || text[end] || index < 1 ||
                 index > count))
        return fail_input(
            error, "--shard: expected I/N with I from 1 to N, such as 2/8, found \"%s\"", text);
    *shard = (struct shard){index, count};
    return true;
}

static bool prepare_transcripts(const char *directory, struct error *error)
{
    if (!directory)
        return true;
    if (!*directory)
        return fail_input(error, "--transcripts: the directory's name is empty");
    char *inside = path_join(directory, ".");
    bool ready = (make_parent_directories(inside) && access(inside, W_OK) == 0) ||
                 fail_errno(error, directory, "write transcripts there");
    free(inside);
    return ready;
}

static bool read_inputs(struct session *session, struct error *error)
{
    const struct call *call = session->call;
    const char *reference_report = call_value(call, "reference-report");
    session->resumable = session->output && !output_is_stream(session->output);
    if (call_value(call, "resume") && !session->resumable)
        return fail_input(error, "--resume needs -o FILE, as the interrupted run had");
    return play_options_read(&session->options, call, error) &&
           read_shard(call_value(call, "shard"), &session->shard, error) &&
           scenario_load(&session->scenario, call->operands[0], &session->options.overrides,
                         error) &&
           play_options_find_solver(&session->solver, call, session->scenario.game, error) &&
           selection_make(&session->selection, &session->scenario, session->options.globs,
                          session->shard, error) &&
           output_check_not_input(session->output,
                                  (const char *[]){call->operands[0], session->solver.path, NULL},
                                  error) &&
           output_check_not_input(session->output, call->solver + 1, error) &&
           output_check(session->output, error) &&
           (!reference_report ||
            reference_costs_read(&session->costs, reference_report, &session->scenario,
                                 &session->selection, error));
}

static json_t *given(bool was_given, int64_t value)
{
    return was_given ? json_integer(value) : json_null();
}

static json_t *describe_run(const struct session *session)
{
    const struct overrides *overrides = &session->options.overrides;
    char started[32];
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    struct utsname system = {0};
    uname(&system);
    json_t *globs = json_array();
    for (const char *const *glob = session->options.globs; *glob; glob++)
        json_array_append_new(globs, text_to_json(span_of(*glob)));

    json_t *run =
        json_pack("{sssosiss}", "started", started, "host", text_to_json(span_of(system.nodename)),
                  "jobs", session->options.jobs, "version", FOGTRAP_VERSION);
    json_put(run, "scenario", text_to_json(span_of(session->call->operands[0])));
    json_put(run, "seed", given(overrides->has_seed, overrides->seed));
    json_put(run, "repeat", given(overrides->repeat > 0, overrides->repeat));
    json_put(run, "cpu_ms", given(overrides->cpu_ms > 0, overrides->cpu_ms));
    json_put(run, "cases", globs);
    json_put(run, "fail_fast", json_boolean(call_value(session->call, "fail-fast")));
    json_put(run, "shard",
             session->shard.count == 0 ? json_null()
                                       : json_pack("{sisi}", "index", (int)session->shard.index,
                                                   "count", (int)session->shard.count));
    const char *transcripts = call_value(session->call, "transcripts");
    if (transcripts)
        json_put(run, "transcripts", text_to_json(span_of(transcripts)));
    json_put(run, "matched", json_integer((json_int_t)session->selection.matched));
    json_put(run, "total", json_integer((json_int_t)session->scenario.case_count));
    json_put(run, "solver_digest", json_string(command_digest(&session->solver).text));
    const struct command *reference = &session->scenario.reference;
    json_put(run, "reference_digest",
             session->costs.solver ? json_string(digest_of(session->costs.hash).text)
             : reference->words    ? json_string(command_digest(reference).text)
                                   : json_null());
    const struct judge *judge = &session->scenario.judge;
    uint64_t judges = hash_add(HASH_START, span_of(command_digest(&judge->command).text));
    judges = hash_add(judges, span_of(command_digest(&judge->checker).text));
    json_put(run, "judge_digest",
             judge->command.words ? json_string(digest_of(judges).text) : json_null());
    return run;
}

static json_t *describe_identity(const struct session *session)
{
    const json_t *run = json_object_get(session->head, "run");
    const struct selection *selection = &session->selection;
    uint64_t cases =
        hash_add(HASH_START, (struct span){(const char *)selection->indices,
                                           selection->count * sizeof *selection->indices});
    return json_pack(
        "{sssOsOsOsOssss}", "scenario or its seed", session->scenario.digest.text,
        "solver's command", json_object_get(json_object_get(session->head, "solver"), "command"),
        "solver's program", json_object_get(run, "solver_digest"), "reference's program",
        json_object_get(run, "reference_digest"), "judge's program",
        json_object_get(run, "judge_digest"), "choice of cases", digest_of(cases).text,
        "reference report", digest_of(session->costs.hash).text);
}

static bool open_store(struct session *session, struct error *error)
{
    const struct scenario *scenario = &session->scenario;
    json_t *reference = json_incref(session->costs.solver);
    if (!reference && scenario->reference.words)
        reference = command_to_json(&scenario->reference, NULL);
    session->head = report_head(
        scenario, command_to_json(&session->solver, call_value(session->call, "name")), reference);
    json_put(session->head, "run", describe_run(session));
    session->store = result_store_new(session->head, session->selection.count);
    if (!session->resumable)
        return result_store_use_scratch(session->store, error);

    struct buffer path = {0};
    buffer_printf(&path, "%s.partial", session->output);
    bool resume = call_value(session->call, "resume"), existed = is_file(path.data);
    json_t *identity = describe_identity(session);
    bool opened = result_store_use_journal(session->store, path.data, identity, resume, error);
    if (opened && existed && resume)
        say(stderr, STYLE_PLAIN, "Resuming: %zu of %zu cases are done.\n",
            result_store_count(session->store), session->selection.count);
    else if (opened && existed)
        say(stderr, STYLE_PLAIN, "Starting over; --resume would have continued %s.\n", path.data);
    json_decref(identity);
    buffer_free(&path);
    return opened;
}

static void show_progress(void *context)
{
    struct session *session = context;
    if (!progress_is_due(&session->progress))
        return;
    result_store_summarize(session->store);
    const json_t *summary = json_object_get(session->head, "summary"), *group;
    double begun = 0;
    size_t i;
    json_array_foreach (json_object_get(summary, "groups"), i, group)
        begun += json_integer_at(group, "cases") > 0 ? json_number_at(group, "max_score") : 0;
    char standing[96];
    snprintf(standing, sizeof standing, "%" PRId64 " failed, score %.2f / %g so far",
             json_integer_at(summary, "cases") - json_integer_at(summary, "passed"),
             json_number_at(summary, "score"), begun);
    progress_show(&session->progress, result_store_count(session->store), session->selection.count,
                  standing);
}

static bool play(struct session *session, struct error *error)
{
    struct run run = {
        .plan = {&session->scenario, &session->solver, 1, session->options.pin},
        .jobs = session->options.jobs,
        .selection = &session->selection,
        .reference_costs = session->costs.by_place,
        .transcripts = call_value(session->call, "transcripts"),
        .fail_fast = call_value(session->call, "fail-fast"),
        .store = session->store,
        .on_tick = show_progress,
        .context = session,
    };
    session->progress = progress_start("cases", result_store_count(session->store));
    bool played = prepare_transcripts(run.transcripts, error) && run_play(&run, error);
    progress_clear(&session->progress);
    json_put(session->head, "complete",
             json_boolean(result_store_count(session->store) == session->scenario.case_count));
    result_store_summarize(session->store);
    played = played && (!session->output ||
                        result_store_write_report(session->store, session->output, error));
    if (!played && session->resumable && result_store_count(session->store) > 0)
        error_set(error, error->status,
                  "%s; %zu finished cases are in %s.partial: add --resume to continue", error->text,
                  result_store_count(session->store), session->output);
    return played;
}

static enum status run(const struct call *call, struct error *error)
{
    struct session session = {.call = call, .output = call_value(call, "output")};
    bool played =
        read_inputs(&session, error) && open_store(&session, error) && play(&session, error);
    enum status status =
        played ? summary_print(terminal_beside(session.output), session.head, session.store)
               : error->status;
    result_store_close(session.store, !played);
    json_decref(session.head);
    json_decref(session.costs.solver);
    free(session.costs.by_place);
    free(session.selection.indices);
    command_free(&session.solver);
    scenario_free(&session.scenario);
    return status;
}

const struct cli_command run_command = {
    .name = "run",
    .summary = "score a solver on a scenario",
    .usage = "SCENARIO [OPTION]... -- SOLVER ARG...",
    .details =
        "SCENARIO is a file or a bundled name; a SOLVER @NAME is a bundled solver.\n"
        "Exits 0 if every case passed, 1 if one failed, 3 if the fault is not the solver's.\n",
    .example = "fogtrap run horse-contest -o mine.json -- python3 mine.py",
    .options =
        (const struct cli_option[]){
            {"output", 'o', "FILE", "write the JSON report; - is standard output"},
            OPTION_JOBS,
            OPTION_SEED,
            OPTION_CASE,
            {"name", 0, "NAME", "the solver's name in the report"},
            {"transcripts", 0, "DIR", "write each dialogue to DIR/ID.interaction"},
            {"fail-fast", 0, NULL, "stop at the first failed case"},
            {"resume", 0, NULL, "continue an interrupted run from FILE.partial"},
            {"shard", 0, "I/N", "play only the I-th of N shares of the cases"},
            {"reference-report", 0, "FILE", "take the reference's costs from this report"},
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
