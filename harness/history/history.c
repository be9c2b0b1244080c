#include "history/history.h"

#include <math.h>
#include <string.h>

#include "base/json.h"

static const struct member step_members[] = {
    MEMBER(run_step, previous, COUNT, MEMBER_REQUIRED),
    MEMBER(run_step, outcome, CHOICE, MEMBER_REQUIRED, .names = rating_names),
    MEMBER(run_step, ratio, NUMBER, MEMBER_NULLABLE),
    MEMBER(run_step, difference, NUMBER, MEMBER_NULLABLE),
    MEMBER(run_step, interval, NUMBER, MEMBER_LIST | MEMBER_NULLABLE),
    MEMBER(run_step, sentence, TEXT, 0),
    END_OF(run_step),
};

static const struct member past_run_members[] = {
    MEMBER(past_run, number, COUNT, MEMBER_REQUIRED),
    MEMBER(past_run, started, TEXT, MEMBER_NULLABLE),
    MEMBER(past_run, name, TEXT, MEMBER_REQUIRED),
    MEMBER(past_run, note, TEXT, MEMBER_NULLABLE),
    MEMBER(past_run, commit, TEXT, MEMBER_NULLABLE),
    MEMBER(past_run, scenario, TEXT, MEMBER_REQUIRED),
    MEMBER(past_run, seed, COUNT, 0),
    MEMBER(past_run, game, TEXT, 0),
    MEMBER(past_run, objective, CHOICE, 0, .names = objective_names),
    MEMBER(past_run, case_set, TEXT, MEMBER_REQUIRED),
    MEMBER(past_run, complete, BOOLEAN, MEMBER_REQUIRED),
    MEMBER(past_run, cases, COUNT, MEMBER_REQUIRED),
    MEMBER(past_run, failed, COUNT, MEMBER_REQUIRED),
    MEMBER(past_run, unjudged, COUNT, 0),
    MEMBER(past_run, score, AMOUNT, MEMBER_REQUIRED),
    MEMBER(past_run, max_score, AMOUNT, MEMBER_REQUIRED),
    MEMBER(past_run, mean_cost, NUMBER, MEMBER_NULLABLE),
    MEMBER(past_run, relative, AMOUNT, MEMBER_NULLABLE),
    MEMBER(past_run, best, BOOLEAN, 0),
    MEMBER(past_run, step, RECORD, MEMBER_NULLABLE, .record = step_members),
    END_OF(past_run),
};

const struct member history_members[] = {
    MEMBER(history, runs, RECORD, MEMBER_REQUIRED | MEMBER_LIST, .record = past_run_members),
    END_OF(history),
};

/* The columns are read in their order. A user may have edited them, so none is trusted. */
struct cursor {
    sqlite3_stmt *row;
    int column;
    struct arena *arena;
};

static const char *next_optional_text(struct cursor *cursor)
{
    const char *text = column_text(cursor->row, cursor->column++);
    return text ? arena_valid(cursor->arena, text) : NULL;
}

static const char *next_text(struct cursor *cursor)
{
    const char *text = next_optional_text(cursor);
    return text ? text : "";
}

static int next_choice(struct cursor *cursor, const char *const *names)
{
    const char *text = column_text(cursor->row, cursor->column++);
    for (int i = 0; text && names[i]; i++) {
        if (strcmp(names[i], text) == 0)
            return i;
    }
    return 0;
}

static int64_t next_integer(struct cursor *cursor)
{
    return sqlite3_column_int64(cursor->row, cursor->column++);
}

static double next_number(struct cursor *cursor)
{
    double number = column_number(cursor->row, cursor->column++);
    return isfinite(number) ? number : NAN;
}

static const char runs_query[] =
    "SELECT number, time, started, note, git_commit, name, scenario, seed, scenario_digest, "
    "game, case_set, objective, complete, cases, failed, unjudged, score, max_score, mean_cost, "
    "previous, outcome, ratio, difference, low, high, sentence "
    "FROM runs LEFT JOIN steps ON run = number ORDER BY time, number";

static struct past_run read_run(struct cursor *cursor)
{
    struct past_run run = {.relative = NAN};
    run.number = next_integer(cursor);
    run.time = next_integer(cursor);
    run.started = next_optional_text(cursor);
    run.note = next_optional_text(cursor);
    run.commit = next_optional_text(cursor);
    run.name = next_text(cursor);
    run.scenario = next_text(cursor);
    run.seed = next_integer(cursor);
    run.scenario_digest = next_text(cursor);
    run.game = next_text(cursor);
    run.case_set = next_text(cursor);
    run.objective = next_choice(cursor, objective_names);
    run.complete = next_integer(cursor);
    run.cases = next_integer(cursor);
    run.failed = next_integer(cursor);
    run.unjudged = next_integer(cursor);
    run.score = next_number(cursor);
    run.max_score = next_number(cursor);
    run.mean_cost = next_number(cursor);
    run.step.previous = next_integer(cursor);
    run.step.present = run.step.previous > 0;
    run.step.outcome = next_choice(cursor, rating_names);
    run.step.ratio = next_number(cursor);
    run.step.difference = next_number(cursor);
    double low = next_number(cursor), high = next_number(cursor);
    if (!isnan(low) && !isnan(high)) {
        LIST_ADD(cursor->arena, run.step.interval, low);
        LIST_ADD(cursor->arena, run.step.interval, high);
    }
    run.step.sentence = next_text(cursor);
    return run;
}

/* A tie is no win, so the older run stays the best. */
static bool beats(const struct past_run *run, const struct past_run *other)
{
    if (run->complete != other->complete)
        return run->complete;
    if (run->failed != other->failed)
        return run->failed < other->failed;
    if (isnan(run->mean_cost) || isnan(other->mean_cost))
        return isnan(other->mean_cost) && (!isnan(run->mean_cost) || run->score > other->score);
    return run->objective == OBJECTIVE_MAXIMIZE ? run->mean_cost > other->mean_cost
                                                : run->mean_cost < other->mean_cost;
}

static void mark_best(struct history *history)
{
    json_t *places = json_object(); /* of the best so far, by case set */
    for (size_t i = 0; i < history->runs.count; i++) {
        struct past_run *run = &history->runs.items[i],
                        *best = &history->runs.items[json_integer_at(places, run->case_set)];
        bool has_rival = json_object_get(places, run->case_set);
        if (run->unjudged > 0 || (has_rival && !beats(run, best)))
            continue;
        if (has_rival)
            best->best = false;
        run->best = true;
        json_put(places, run->case_set, json_integer((json_int_t)i));
    }
    json_decref(places);
}

bool history_load(struct history *history, struct database *database)
{
    sqlite3_stmt *rows = database_query(database, runs_query, "");
    while (database_next(database, rows))
        LIST_ADD(&history->arena, history->runs,
                 read_run(&(struct cursor){rows, 0, &history->arena}));
    mark_best(history);
    return !database->failed;
}

struct measure past_run_measure(const struct past_run *run, enum metric metric)
{
    return measure_of(metric,
                      &(struct report_scenario){.game = run->game, .objective = run->objective});
}

double step_bound(const struct run_step *step, size_t end)
{
    return step->interval.count == 2 ? step->interval.items[end] : NAN;
}

const struct past_run *history_find(const struct history *history, int64_t number)
{
    for (size_t i = 0; i < history->runs.count; i++) {
        if (history->runs.items[i].number == number)
            return &history->runs.items[i];
    }
    return NULL;
}

const struct past_run *history_best(const struct history *history, const struct past_run *like)
{
    for (size_t i = 0; i < history->runs.count; i++) {
        const struct past_run *run = &history->runs.items[i];
        if (run->best && strcmp(run->case_set, like->case_set) == 0)
            return run;
    }
    return NULL;
}
