#include "match/match.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "match/referee.h"
#include "os/files.h"
#include "os/process_tree.h"

/* A built-in game in progress. */
struct table {
    const struct match *match;
    struct referee referee;
    struct party solver;
    struct watch to_solver, from_solver;
    bool over_limit;
};

void match_fail_start(const struct match *match, const struct command *command)
{
    int failure = errno;
    match->outcome->facts.unstartable = status_of_errno(failure) == STATUS_BAD_INPUT;
    const char *hint = failure == ENOEXEC ? "; a script needs a #! line, and source needs compiling"
                       : failure == ENOENT ? "; it or its interpreter is missing"
                                           : "";
    outcome_blame(match->outcome, REASON_HARNESS, "%s: cannot run it: %s%s", command->words[0],
                  strerror(failure), hint);
}

/* Never blocks: a solver may send every move before it reads. */
static void send_replies(struct table *table)
{
    watch_write(&table->to_solver, &table->referee.replies);
    if (table->referee.game->status == GAME_WON && table->referee.replies.size == 0)
        watch_close(&table->to_solver);
}

static bool start(struct table *table)
{
    uv_loop_t *loop = &table->match->stage->loop;
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    bool started = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
                   fcntl(input[1], F_SETFL, O_NONBLOCK) == 0;
    table->to_solver = watch_of(loop, input[1]);
    table->from_solver = watch_of(loop, output[0]);
    if (started) {
        /* The opening is there before the solver, which saves two wake-ups. */
        send_replies(table);
        started = party_start(&table->solver, table->match->solver, input[0], output[1]);
    }
    close_once(&input[0]);
    close_once(&output[1]);
    return started;
}

static bool hear(struct table *table)
{
    struct span bytes = watch_read(&table->from_solver);
    referee_hear(&table->referee, bytes);
    transcript_drain(table->match->transcript);
    return bytes.size > 0;
}

/* Returns whether the solver may go on. */
static bool sample(struct table *table)
{
    struct party *solver = &table->solver;
    struct survey survey = party_survey(solver, false);
    /* Looked at after the survey: what the solver wrote before it slept is there by now. */
    bool our_turn = watch_holds_bytes(&table->from_solver) ||
                    (survey.reads_input &&
                     (table->referee.replies.size > 0 || watch_holds_bytes(&table->to_solver)));
    bool in_game = table->referee.game->status == GAME_GOES_ON;
    solver->ending.awaited_input = in_game && (survey.reads_input || survey.polls);
    if (party_stays_stuck(solver,
                          in_game && !our_turn && survey.reads_input && survey_is_stuck(&survey)))
        solver->ending.stopped_for = REASON_IDLE;
    /* It waits for us only if it seems to wait at all; a sleep is its own. */
    bool waits_for_us = our_turn && survey_awaits_peer(&survey);
    return party_keeps_limits(solver, !survey.running && !waits_for_us);
}

static bool goes_on(const struct table *table)
{
    return !table->over_limit && !table->solver.exited && !table->match->stage->dismissed &&
           !referee_has_ruled(&table->referee);
}

static void sample_if_due(struct table *table)
{
    if (table->match->stage->sample_due && !table->solver.exited)
        table->over_limit = !sample(table);
}

static void answer(struct table *table)
{
    hear(table);
    if (!referee_has_ruled(&table->referee))
        send_replies(table);
}

/* While the solver's next line is all that there is to wait for. */
static void sprint(struct table *table)
{
    struct stage *stage = table->match->stage;
    stage_sprint(stage, true);
    while (goes_on(table) && table->from_solver.fd >= 0 && table->referee.replies.size == 0 &&
           !stage->errors_flood) {
        answer(table);
        stage_glance(stage);
        sample_if_due(table);
    }
    stage_sprint(stage, false);
}

static void converse(struct table *table)
{
    sprint(table);
    watch_for(&table->from_solver, UV_READABLE);
    while (goes_on(table)) {
        stage_wait(table->match->stage);
        sample_if_due(table);
        if (table->over_limit)
            break;
        if (table->from_solver.ready)
            answer(table);
        else
            send_replies(table);
    }
    if (referee_has_ruled(&table->referee)) {
        /* Or a solver that floods would be busy filling the pipe. */
        watch_for(&table->from_solver, 0);
        watch_for(&table->to_solver, 0);
        party_let_settle(&table->solver);
    }
    party_stop(&table->solver);
    /* The exit can arrive before the last output. */
    while (!referee_has_ruled(&table->referee) && hear(table))
        buffer_truncate(&table->referee.replies, 0);
}

void match_play_built_in(const struct match *match)
{
    struct table table = {
        .match = match,
        .solver = {.stage = match->stage, .role = ROLE_SOLVER, .limits = match->limits},
    };
    referee_start(&table.referee, match->scenario->game, match->setup,
                  match->transcript ? &match->transcript->pending : NULL, match->outcome);
    if (start(&table))
        converse(&table);
    else
        match_fail_start(match, match->solver);
    watch_close(&table.to_solver);
    watch_close(&table.from_solver);
    referee_conclude(&table.referee, &table.solver.ending, &match->limits);
    if (match->outcome->facts.reason != REASON_NONE)
        outcome_set_tail(&match->outcome->errors, buffer_span(&table.solver.errors));
    buffer_free(&table.solver.errors);
}
