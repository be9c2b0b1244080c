#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/play_options.h"
#include "compare/entrants.h"
#include "compare/rounds.h"
#include "os/output.h"
#include "report/comparison.h"
#include "report/report.h"
#include "stats/standings.h"
#include "view/comparison_view.h"
#include "view/progress.h"
#include "view/terminal.h"

enum {
    LEADERS_SHOWN = 3,
    LEADER_NAME_MAX = 20,
};

struct race {
    const char *output;
    struct play_options options;
    struct scenario scenario;
    struct selection selection;
    struct entrants entrants;
    json_t *head; /* a report's, for its scenario */
    struct measure measure;

    struct standings standings;
    struct paired_diff *diffs; /* by entrant, against entrant 0 */
    struct progress progress;
};

static double mean_of(const struct entrant *entrant)
{
    return entrant->valued ? (double)(entrant->total / entrant->valued) : 0;
}

static void show_standings(struct race *race)
{
    const struct standings *standings = &race->standings;
    size_t order[ENTRANTS_MAX];
    standings_rank(standings, order);
    struct buffer line = {0};
    buffer_printf(&line, "%zu running:", standings->running);
    for (size_t place = 0; place < standings->running && place < LEADERS_SHOWN; place++) {
        const struct entrant *entrant = &standings->entrants[order[place]];
        buffer_printf(&line, "%s %zu. ", place ? "," : "", place + 1);
        text_add_excerpt(&line, span_of(race->entrants.names[order[place]]), LEADER_NAME_MAX);
        if (entrant->valued)
            buffer_printf(&line, " %.4g", mean_of(entrant));
        if (entrant->failed)
            buffer_printf(&line, " (%zu failed)", entrant->failed);
    }
    progress_show(&race->progress, standings->cases, race->selection.count, buffer_text(&line));
    buffer_free(&line);
}

/* A race keeps no report, so this is where a failure gets explained. */
static void tell_first_failure(struct race *race, size_t index, const json_t *item)
{
    progress_clear(&race->progress);
    say(terminal_beside(race->output), STYLE_WARNING, "%s first fails at %s, %s %s: %s\n",
        race->entrants.names[index], json_text_at(item, "id"), json_text_at(item, "verdict"),
        json_text_at(item, "reason"), json_text_at(item, "message"));
}

static void count_round(struct race *race, const struct round *round)
{
    const struct entrant *entrants = race->standings.entrants;
    struct sample samples[ENTRANTS_MAX] = {0};
    for (size_t i = 0; i < race->entrants.count; i++) {
        if (!entrants[i].running)
            continue;
        json_t *item = report_case(&race->scenario, &round->item, &round->outcomes[i]);
        samples[i] = measure_case(&race->measure, item);
        if (!samples[i].passed && entrants[i].failed == 0)
            tell_first_failure(race, i, item);
        json_decref(item);
        if (i > 0 && entrants[0].running)
            paired_diff_add(&race->diffs[i], round->item.id, round->item.group->name, samples[0],
                            samples[i]);
    }
    standings_add(&race->standings, samples);
}

static void retire_the_beaten(struct race *race, struct rounds *rounds)
{
    for (size_t i = 0; i < race->entrants.count; i++) {
        const struct entrant *entrant = &race->standings.entrants[i];
        if (entrant->running || entrant->cases < race->standings.cases)
            continue;
        rounds_retire(rounds, i);
        progress_clear(&race->progress);
        say(terminal_beside(race->output), STYLE_PLAIN, "%s stops after %zu cases, beaten by %s\n",
            race->entrants.names[i], entrant->cases, race->entrants.names[entrant->beaten_by]);
    }
}

static bool play(struct race *race, struct error *error)
{
    struct plan plan = {.scenario = &race->scenario,
                        .solvers = race->entrants.commands,
                        .solver_count = race->entrants.count,
                        .pin = race->options.pin};
    struct rounds *rounds = rounds_open(&plan, &race->selection, race->options.jobs,
                                        race->measure.metric == METRIC_SCORE, error);
    if (!rounds)
        return false;
    race->progress = progress_start("cases", 0);
    enum pool_event event = POOL_TICK;
    while (event != POOL_STOPPED && race->standings.running > 1 &&
           race->standings.cases < race->selection.count) {
        const struct round *round;
        event = rounds_next(rounds, &round, error);
        if (event == POOL_RESULT) {
            count_round(race, round);
            retire_the_beaten(race, rounds);
            fflush(stdout);
        }
        if (progress_is_due(&race->progress))
            show_standings(race);
    }
    progress_clear(&race->progress);
    rounds_close(rounds);
    return event != POOL_STOPPED;
}

static const char *name_or_null(const struct race *race, size_t index)
{
    return index == NO_ENTRANT ? NULL : race->entrants.names[index];
}

static json_t *result_of(const struct race *race)
{
    const struct standings *standings = &race->standings;
    size_t order[ENTRANTS_MAX];
    standings_rank(standings, order);
    json_t *ranking = json_array();
    for (size_t place = 0; place < standings->count; place++) {
        const struct entrant *entrant = &standings->entrants[order[place]];
        json_array_append_new(
            ranking,
            json_pack("{ss sI sI so ss?}", "name", race->entrants.names[order[place]], "cases",
                      (json_int_t)entrant->cases, "failed", (json_int_t)entrant->failed, "mean",
                      entrant->valued ? json_number(mean_of(entrant)) : json_null(), "beaten_by",
                      name_or_null(race, entrant->beaten_by)));
    }
    double wanted = standings_cases_wanted(standings, order[0]);
    return json_pack("{ss? so sI sI so}", "winner", name_or_null(race, standings_winner(standings)),
                     "ranking", ranking, "cases_played", (json_int_t)standings->cases,
                     "cases_available", (json_int_t)race->selection.count, "more_cases",
                     wanted > 0 ? json_number(wanted) : json_null());
}

static bool publish(const struct race *race, struct error *error)
{
    struct measure measure = race->measure;
    measure.method = race->standings.method;
    json_t *comparison = comparison_new("race", json_object_get(race->head, "scenario"), &measure,
                                        race->entrants.names[0]);
    FILE *out = terminal_beside(race->output);
    for (size_t i = 1; i < race->entrants.count; i++) {
        comparison_add_variant(comparison, race->entrants.names[i], &race->diffs[i], &measure);
        view_sentence(out, json_array_get(json_object_get(comparison, "variants"), i - 1));
    }
    json_put(comparison, "race", result_of(race));
    say(out, STYLE_PLAIN, "\n");
    view_race(out, comparison, measure.metric == METRIC_CPU ? "CPU ms" : measure.noun);
    bool written = !race->output || output_json(race->output, comparison, error);
    json_decref(comparison);
    return written;
}

static bool hold(struct race *race, enum metric metric, struct error *error)
{
    size_t count = race->entrants.count;
    race->head = report_head(&race->scenario, json_null(), json_null());
    race->measure = measure_of(metric, json_object_get(race->head, "scenario"));
    race->standings = standings_new(count, race->measure.method);
    race->diffs = must_calloc(count, sizeof *race->diffs);
    for (size_t i = 1; i < count; i++) {
        race->diffs[i] = paired_diff_new();
        for (size_t group = 0; group < race->scenario.group_count; group++)
            paired_diff_group(&race->diffs[i], race->scenario.groups[group].name);
    }

    bool done = play(race, error);
    standings_close(&race->standings);
    done = done && publish(race, error);

    for (size_t i = 1; i < count; i++)
        paired_diff_free(&race->diffs[i]);
    free(race->diffs);
    standings_free(&race->standings);
    json_decref(race->head);
    return done;
}

static enum status run_race(const struct call *call, struct error *error)
{
    struct race race = {.output = call_value(call, "output")};
    int metric = METRIC_COST;
    const char *source = call->operands[0];
    bool done = call_choice(call, "metric", metric_names, &metric, error) &&
                play_options_read(&race.options, call, error) && output_check(race.output, error) &&
                output_check_not_input(race.output, (const char *[]){source, NULL}, error) &&
                scenario_load(&race.scenario, source, &race.options.overrides, error) &&
                entrants_read(&race.entrants, call->operands + 1,
                              call_values(call, "parameter-list"), error) &&
                selection_make(&race.selection, &race.scenario, race.options.globs,
                               (struct shard){0}, error) &&
                hold(&race, metric, error);
    free(race.selection.indices);
    entrants_free(&race.entrants);
    scenario_free(&race.scenario);
    return done ? STATUS_OK : error->status;
}

const struct cli_command race_command = {
    .name = "race",
    .summary = "play solvers on the same cases until one has won",
    .usage = "SCENARIO 'COMMAND'... [options]",
    .details = "The first command is the baseline. A command stops as soon as the evidence says\n"
               "that another beats it. No shell runs the commands.",
    .example = "fogtrap race horse-contest './mine --depth {d}' -L d 1,2,4",
    .options =
        (const struct cli_option[]){
            {"parameter-list", 'L', "NAME V1,V2,...", "one command for each value of {NAME}"},
            {"metric", 0, "METRIC", "cost (the default), score or cpu"},
            {"output", 'o', "FILE", "also write the comparison as JSON; - is standard output"},
            OPTION_JOBS,
            OPTION_SEED,
            OPTION_CASE,
            OPTION_REPEAT,
            OPTION_CPU_MS,
            OPTION_NO_PIN,
            {0},
        },
    .operands_min = 1,
    .operands_max = SIZE_MAX,
    .run = run_race,
};
