#include "tune/driver.h"

#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/identity.h"

static const char *line_of(const struct tuner *tuner, size_t trial, struct arena *arena)
{
    return space_line(tuner->space, &tuner->search.trials[trial].setting, arena);
}

static bool find_program(struct driver *driver, const struct setting *setting,
                         struct manifest *manifest, struct error *error)
{
    struct command command = {0};
    struct tuner *tuner = driver->tuner;
    bool found = command_parse(&command, space_line(tuner->space, setting, &tuner->arena), error);
    if (found) {
        manifest_add_command(manifest, &command);
        buffer_add_text(&driver->programs, command_digest(&command).text);
    }
    command_free(&command);
    return found;
}

bool driver_find_programs(struct driver *driver, struct manifest *manifest, struct error *error)
{
    const struct space *space = driver->tuner->space;
    bool found = find_program(driver, &space->start, manifest, error);
    for (size_t at = 0; at < space->count; at++) {
        struct setting setting = space->start;
        for (size_t i = 0; found && i < space->parameters[at].listed.count; i++) {
            setting.values[at] = (double)i;
            found = find_program(driver, &setting, manifest, error);
        }
    }
    return found;
}

static void take_result(struct driver *driver, size_t trial, const struct case_result *result,
                        const char *warning, struct arena *scratch)
{
    struct arena *arena = &driver->tuner->arena;
    if (*warning && !driver->has_warning) {
        driver->has_warning = true;
        LIST_ADD(arena, driver->notes, arena_clean(arena, span_of(warning)));
    }
    /* A tuning keeps no report, so this is where a failure gets explained. */
    if (result->verdict != VERDICT_AC && !driver->has_failure) {
        driver->has_failure = true;
        LIST_ADD(arena, driver->notes,
                 arena_printf(arena, "The first failure: %s at %s, %s",
                              arena_clean(scratch, span_of(line_of(driver->tuner, trial, scratch))),
                              result->id, case_result_describe(result, scratch)));
    }
    cpu_wait_add(&driver->cpu_wait, result);
    tuner_add_result(driver->tuner, result);
}

/* Stands in a journal for the play, in case another build of fogtrap would have chosen another. */
static struct digest digest_play(const struct tuner *tuner, size_t trial, const char *id)
{
    struct span values = {(const char *)tuner->search.trials[trial].setting.values,
                          tuner->space->count * sizeof(double)};
    return digest_of(hash_add(hash_add(HASH_START, values), span_of(id)));
}

static bool replay_entry(struct driver *driver, const struct journal_entry *entry)
{
    struct arena arena = {0};
    struct error ignored;
    struct case_result result;
    struct play *play = &driver->waiting;
    json_t *json = json_loadb(entry->json.data, entry->json.size, 0, NULL);
    bool fits = entry->place == driver->tuner->played && tuner_next_play(driver->tuner, play) &&
                strcmp(json_text_at(json, "play"),
                       digest_play(driver->tuner, play->trial, play->item.id).text) == 0 &&
                case_result_read(field_root(json, "", &ignored), &result, &arena);
    if (fits) {
        take_result(driver, play->trial, &result, json_text_at(json, "warning"), &arena);
        scenario_case_free(&play->item);
    }
    json_decref(json);
    arena_free(&arena);
    return fits;
}

static json_t *identity_of_tuning(const struct driver *driver, const struct selection *selection)
{
    struct tuner *tuner = driver->tuner;
    const struct space *space = tuner->space;
    struct report report;
    report_start(&report, tuner->scenario);
    struct digest reference = {0}, judge = scenario_judge_digest(tuner->scenario);
    if (tuner->measure.metric == METRIC_SCORE && tuner->scenario->reference.words)
        reference = command_digest(&tuner->scenario->reference);
    report.run.reference_digest = reference.text;
    report.run.judge_digest = judge.text;
    report.run.solver_digest = buffer_text(&driver->programs);
    json_t *identity = identity_of(&report, selection), *ranges = json_array();
    arena_free(&report.arena);
    for (size_t at = 0; at < space->count; at++)
        json_array_append_new(
            ranges, json_sprintf("%s %s", space->parameters[at].name, space->parameters[at].range));
    json_put(identity, "solver's command", text_to_json(span_of(space->line)));
    json_put(identity, "list of parameters", ranges);
    json_put(identity, "start", text_to_json(span_of(line_of(tuner, 0, &tuner->arena))));
    json_put(identity, "budget", json_integer((json_int_t)tuner->budget));
    json_put(identity, "metric", json_string(metric_names[tuner->measure.metric]));
    return arena_keep(&tuner->arena, identity);
}

bool driver_open_journal(struct driver *driver, const char *path, const struct selection *selection,
                         bool resume, struct error *error)
{
    struct journal *journal = &driver->journal;
    uint64_t offset;
    driver->has_journal = true;
    if (!journal_open(journal, path, error) ||
        !journal_start(journal, identity_of_tuning(driver, selection), resume, &offset, error))
        return false;
    uint64_t end = offset;
    for (struct journal_entry entry;
         journal_read(journal, &offset, &entry) && replay_entry(driver, &entry);)
        end = offset;
    return journal_truncate(journal, end, error);
}

static bool make_job(void *context, struct job *job)
{
    struct driver *driver = context;
    struct play play = driver->waiting;
    if (driver->error.status != STATUS_OK ||
        (!play.item.id && !tuner_next_play(driver->tuner, &play)))
        return false;
    driver->waiting = (struct play){0};
    struct command *command = &driver->commands[play.trial];
    *job = (struct job){.tag = play.trial,
                        .solver = command,
                        .item = play.item,
                        .with_reference = play.with_reference};
    /* The scheduler needs a job. One without a solver is quick, and driver_play then stops. */
    if (!command->path &&
        !command_parse(command, line_of(driver->tuner, play.trial, &driver->tuner->arena),
                       &driver->error))
        job->solver = NULL;
    return true;
}

static void tick(void *context)
{
    const struct driver *driver = context;
    driver->on_tick(driver->context);
}

static bool write_result(struct driver *driver, size_t trial, const struct case_result *result,
                         const char *warning, struct error *error)
{
    json_t *json = record_to_json(case_result_members, result);
    if (*warning)
        json_put(json, "warning", text_to_json(span_of(warning)));
    json_put(json, "play", json_string(digest_play(driver->tuner, trial, result->id).text));
    bool written = journal_add(&driver->journal, driver->tuner->played, span_of(""), json, error);
    json_decref(json);
    return written;
}

static bool take_job(struct driver *driver, const struct job *job, struct error *error)
{
    struct tuner *tuner = driver->tuner;
    if (!job->solver) {
        *error = driver->error;
        return false;
    }
    const char *warning = buffer_text(&job->warning);
    struct arena arena = {0};
    struct scenario_case item = job->item;
    if (isnan(item.reference_cost))
        item.reference_cost = tuner_reference_cost(tuner);
    struct case_result result = case_result_of(tuner->scenario, &item, &job->outcome, &arena);
    bool fine = (result.verdict != VERDICT_JE ||
                 fail_harness(error, "%s is JE, which says nothing about %s: %s", result.id,
                              line_of(tuner, job->tag, &arena), result.message)) &&
                measure_check_case(&tuner->measure, tuner->space->line, &result, error) &&
                (!driver->has_journal || write_result(driver, job->tag, &result, warning, error));
    if (fine)
        take_result(driver, job->tag, &result, warning, &arena);
    arena_free(&arena);
    return fine;
}

bool driver_play(struct driver *driver, struct error *error)
{
    struct tuner *tuner = driver->tuner;
    struct schedule schedule = driver->schedule;
    schedule.in_order = true;
    schedule.make_job = make_job;
    schedule.on_tick = tick;
    schedule.context = driver;
    driver->commands = must_calloc(tuner->search.trials_max, sizeof *driver->commands);
    struct scheduler *scheduler = scheduler_open(&schedule, error);
    bool fine = scheduler != NULL;
    while (fine && !tuner_is_over(tuner)) {
        const struct job *job = scheduler_next(scheduler, error);
        fine = job && take_job(driver, job, error);
    }
    scheduler_close(scheduler);
    cpu_wait_warn(&driver->cpu_wait, &driver->notes, &tuner->arena);
    for (size_t i = 0; i < tuner->search.trial_count; i++)
        command_free(&driver->commands[i]);
    free(driver->commands);
    return fine;
}

void driver_close(struct driver *driver, bool keep_journal)
{
    if (driver->has_journal)
        journal_close(&driver->journal, keep_journal);
    scenario_case_free(&driver->waiting.item);
    buffer_free(&driver->programs);
}
