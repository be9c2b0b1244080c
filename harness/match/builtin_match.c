#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "match/match.h"
#include "match/referee.h"
#include "os/files.h"
#include "os/process_tree.h"

/* A built-in game in progress. */
struct builtin_match {
    const struct match *match;
    struct referee referee;
    struct process_tree solver;
    struct watch to_solver, from_solver;
    bool over_limit;
};

/* Never blocks: a solver may send every move before it reads. */
static void send_replies(struct builtin_match *self)
{
    watch_write(&self->to_solver, &self->referee.replies);
    if (self->referee.game->status == GAME_WON && self->referee.replies.size == 0)
        watch_close(&self->to_solver);
}

static bool start(struct builtin_match *self)
{
    uv_loop_t *loop = &self->match->supervisor->loop;
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    bool started = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
                   fcntl(input[1], F_SETFL, O_NONBLOCK) == 0;
    self->to_solver = watch_of(loop, input[1]);
    self->from_solver = watch_of(loop, output[0]);
    if (started) {
        /* The opening is there before the solver, which saves two wake-ups. */
        send_replies(self);
        started = process_tree_start(&self->solver, self->match->solver, input[0], output[1]);
    }
    close_once(&input[0]);
    close_once(&output[1]);
    return started;
}

static bool hear(struct builtin_match *self)
{
    struct span bytes = watch_read(&self->from_solver);
    referee_hear(&self->referee, bytes);
    kept_file_add(&self->match->capture->output, bytes);
    kept_file_drain(&self->match->capture->transcript);
    return bytes.size > 0;
}

/* Returns whether the solver may go on. */
static bool check_solver(struct builtin_match *self)
{
    struct process_tree *solver = &self->solver;
    struct proc_sample sample = process_tree_sample(solver, false);
    /* Looked at after the sample: what the solver wrote before it slept is there by now. */
    bool our_turn = watch_holds_bytes(&self->from_solver) ||
                    (sample.reads_input &&
                     (self->referee.replies.size > 0 || watch_holds_bytes(&self->to_solver)));
    bool in_game = self->referee.game->status == GAME_GOES_ON;
    solver->ending.awaited_input = in_game && (sample.reads_input || sample.polls);
    if (process_tree_stays_stuck(solver, in_game && !our_turn && sample.reads_input &&
                                             proc_sample_is_stuck(&sample)))
        solver->ending.stopped_for = REASON_IDLE;
    /* It waits for us only if it seems to wait at all; a sleep is its own. */
    bool waits_for_us = our_turn && proc_sample_awaits_peer(&sample);
    return process_tree_keeps_limits(solver, !sample.running && !waits_for_us);
}

static bool goes_on(const struct builtin_match *self)
{
    return !self->over_limit && !self->solver.exited && !self->match->supervisor->cancelled &&
           !referee_has_ruled(&self->referee);
}

static void sample_if_due(struct builtin_match *self)
{
    if (self->match->supervisor->sample_due && !self->solver.exited)
        self->over_limit = !check_solver(self);
}

static void answer(struct builtin_match *self)
{
    hear(self);
    if (!referee_has_ruled(&self->referee))
        send_replies(self);
}

/* While the solver's next line is all that there is to wait for. */
static void play_by_blocking_reads(struct builtin_match *self)
{
    struct supervisor *supervisor = self->match->supervisor;
    supervisor_blocking_reads(supervisor, true);
    while (goes_on(self) && self->from_solver.fd >= 0 && self->referee.replies.size == 0 &&
           !supervisor->errors_flood) {
        answer(self);
        supervisor_poll(supervisor);
        sample_if_due(self);
    }
    supervisor_blocking_reads(supervisor, false);
}

static void converse(struct builtin_match *self)
{
    play_by_blocking_reads(self);
    watch_for(&self->from_solver, UV_READABLE);
    while (goes_on(self)) {
        supervisor_wait(self->match->supervisor);
        sample_if_due(self);
        if (self->over_limit)
            break;
        if (self->from_solver.ready)
            answer(self);
        else
            send_replies(self);
    }
    if (referee_has_ruled(&self->referee)) {
        /* Or a solver that floods would be busy filling the pipe. */
        watch_for(&self->from_solver, 0);
        watch_for(&self->to_solver, 0);
        process_tree_let_settle(&self->solver);
    }
    process_tree_stop(&self->solver);
    /* The exit can arrive before the last output. */
    while (!referee_has_ruled(&self->referee) && hear(self))
        buffer_truncate(&self->referee.replies, 0);
}

void builtin_match_play(const struct match *match)
{
    struct builtin_match self = {
        .match = match,
        .solver = {.supervisor = match->supervisor,
                   .role = ROLE_SOLVER,
                   .limits = match->limits,
                   .hear_errors = capture_solver_errors,
                   .listener = match->capture},
    };
    struct kept_file *transcript = &match->capture->transcript;
    referee_start(&self.referee, match->scenario->game, match->setup,
                  transcript->path ? &transcript->pending : NULL, match->outcome);
    if (start(&self))
        converse(&self);
    else
        match_fail_start(match, match->solver);
    watch_close(&self.to_solver);
    watch_close(&self.from_solver);
    referee_conclude(&self.referee, &self.solver.ending, &match->limits);
    if (match->outcome->facts.reason != REASON_NONE)
        outcome_set_tail(&match->outcome->errors, buffer_span(&self.solver.errors));
    buffer_free(&self.solver.errors);
}
