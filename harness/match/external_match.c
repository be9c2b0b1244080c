/* A case with an external judge: one external_pass for each pass, then the checker, then the
 * verdict. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/json.h"
#include "base/memory.h"
#include "match/external_pass.h"
#include "match/judge_files.h"
#include "match/line_splitter.h"
#include "match/match.h"
#include "os/files.h"

enum {
    PASSES_MAX = 32,
};

struct external_match {
    const struct match *match;
    const struct judge *judge;
    struct judge_files files;
    struct process_pair pair;
    struct line_splitter dialogue;
    struct buffer recent; /* the dialogue's last lines */
    struct ruling ruling;
    struct external_pass last_pass;
    int pass;
};

static void record(void *taker, struct line_piece piece)
{
    struct external_match *self = taker;
    struct buffer *pending = &self->match->capture->transcript.pending;
    if (piece.first) {
        if (self->recent.size > 4 * OUTCOME_TAIL_MAX)
            buffer_keep_last(&self->recent, OUTCOME_TAIL_MAX);
        buffer_add_byte(&self->recent, speaker_mark(piece.speaker));
        buffer_add(&self->recent, span_start(piece.text, OUTCOME_LINE_MAX));
        buffer_add_byte(&self->recent, '\n');
        buffer_add_byte(pending, speaker_mark(piece.speaker));
    }
    buffer_add(pending, piece.text);
    if (piece.last)
        buffer_add_byte(pending, '\n');
    kept_file_drain(&self->match->capture->transcript);
}

static void hear_bytes(void *listener, enum role speaker, struct span bytes)
{
    struct external_match *self = listener;
    struct capture *capture = self->match->capture;
    if (speaker == ROLE_SOLVER)
        kept_file_add(&capture->output, bytes);
    if (capture->transcript.path)
        line_splitter_hear(&self->dialogue, speaker, bytes);
}

static void hear_judge_errors(void *listener, struct span bytes)
{
    struct external_match *self = listener;
    ruling_hear(&self->ruling, bytes);
    capture_errors(self->match->capture, ROLE_JUDGE, bytes);
}

static struct process_tree judging_tree(struct external_match *self)
{
    return (struct process_tree){.supervisor = self->match->supervisor,
                                 .role = ROLE_JUDGE,
                                 .limits = self->judge->limits,
                                 .hear_errors = hear_judge_errors,
                                 .listener = self};
}

/* The copy borrows every string: free only its `words` list. */
static struct command with_files(const struct command *command, const struct judge_files *files)
{
    size_t count = 0;
    while (command->words[count])
        count++;
    struct command copy = *command;
    copy.words = must_calloc(count + COUNT_OF(files->arguments), sizeof *copy.words);
    memcpy(copy.words, command->words, count * sizeof *copy.words);
    memcpy(copy.words + count, files->arguments, sizeof files->arguments);
    return copy;
}

/* Returns whether both programs started. */
static bool play_pass(struct external_match *self)
{
    const struct match *match = self->match;
    if (++self->pass > 1)
        kept_file_add(&match->capture->transcript, span_of("---\n"));
    buffer_truncate(&self->pair.trees[ROLE_JUDGE].errors, 0);

    struct command judge = with_files(&self->judge->command, &self->files);
    const struct command *unstarted = process_pair_start(&self->pair, &judge, match->solver);
    if (unstarted)
        match_fail_start(match, unstarted);
    else
        self->last_pass = external_pass_play(&self->pair, self->judge->protocol);
    process_pair_stop(&self->pair);
    line_splitter_flush(&self->dialogue);
    free(judge.words);
    return !unstarted;
}

static bool has_gone_well(const struct external_match *self)
{
    const struct process_tree *solver = &self->pair.trees[ROLE_SOLVER];
    const struct process_tree *judge = &self->pair.trees[ROLE_JUDGE];
    return !self->match->supervisor->cancelled &&
           ending_fault(&solver->ending, &solver->limits) == REASON_NONE &&
           ruling_answer(self->judge->protocol, &judge->ending, &judge->limits) == ANSWER_ACCEPTS;
}

/* Returns whether there is a ruling to read. */
static bool play_passes(struct external_match *self)
{
    while (self->pass < PASSES_MAX) {
        if (!play_pass(self))
            return false;
        if (!has_gone_well(self) || !judge_files_take_next_pass(&self->files))
            return true;
    }
    outcome_blame(self->match->outcome, REASON_JUDGE,
                  "the judge asks for more than the limit of %d passes", PASSES_MAX);
    return false;
}

static void conclude_passes(struct external_match *self)
{
    struct outcome *outcome = self->match->outcome;
    const struct process_tree *solver = &self->pair.trees[ROLE_SOLVER];
    const struct process_tree *judge = &self->pair.trees[ROLE_JUDGE];
    if (self->last_pass.clogged)
        outcome_blame(outcome, REASON_IDLE,
                      "solver and judge wait for each other: both write and neither reads, and the "
                      "pipes are full; read before writing more");
    outcome_blame_ending(outcome, &solver->ending, &solver->limits, "");
    judge_files_read_feedback(&self->files, &self->ruling);
    ruling_quote_errors(&self->ruling, buffer_span(&judge->errors));
    ruling_conclude(&self->ruling, &judge->ending, &judge->limits, self->last_pass.judged_silence,
                    outcome);
    if (self->pass > 1)
        buffer_printf(&outcome->message, " (pass %d)", self->pass);
}

static void wait_for_checker(struct process_tree *checker)
{
    struct supervisor *supervisor = checker->supervisor;
    while (!checker->exited && !supervisor->cancelled) {
        if (supervisor->sample_due &&
            !process_tree_keeps_limits(checker, !process_tree_sample(checker, false).running))
            break;
        supervisor_wait(supervisor);
    }
    process_tree_stop(checker);
}

static void run_checker(struct external_match *self)
{
    self->ruling = (struct ruling){.protocol = PROTOCOL_TESTLIB, .role = "checker"};
    struct process_tree checker = judging_tree(self);
    struct command command = with_files(&self->judge->checker, &self->files);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing >= 0 && process_tree_start(&checker, &command, nothing, nothing)) {
        wait_for_checker(&checker);
        ruling_quote_errors(&self->ruling, buffer_span(&checker.errors));
        ruling_conclude(&self->ruling, &checker.ending, &checker.limits, false,
                        self->match->outcome);
    } else {
        match_fail_start(self->match, &command);
    }
    close_once(&nothing);
    free(command.words);
    buffer_free(&checker.errors);
}

static void fill_in(const struct external_match *self)
{
    struct outcome *outcome = self->match->outcome;
    const struct process_tree *solver = &self->pair.trees[ROLE_SOLVER];
    outcome->facts.usage = solver->ending.usage;
    if (outcome->facts.reason != REASON_NONE) {
        outcome->facts.has_cost = false;
        outcome_set_tail(&outcome->dialogue, buffer_span(&self->recent));
        outcome_set_tail(&outcome->errors, buffer_span(&solver->errors));
    } else if (outcome->facts.has_cost && !self->judge->has_objective) {
        outcome->facts.unstartable = true;
        outcome_blame(outcome, REASON_JUDGE,
                      "%s: the judge gives a number (%g), so the scenario must say which way is "
                      "better: set judge.objective to \"minimize\" or \"maximize\"",
                      json_text_at(self->match->setup, "inputs"), outcome->facts.cost);
    }
}

void external_match_play(const struct match *match)
{
    const struct judge *judge = &match->scenario->judge;
    struct external_match self = {
        .match = match,
        .judge = judge,
        .pair = {.on_bytes =
                     match->capture->transcript.path || match->capture->keep ? hear_bytes : NULL,
                 .listener = &self},
        .dialogue = {.take = record, .taker = &self},
        .ruling = {.protocol = judge->protocol, .role = "judge"},
    };
    self.pair.trees[ROLE_JUDGE] = judging_tree(&self);
    self.pair.trees[ROLE_SOLVER] = (struct process_tree){.supervisor = match->supervisor,
                                                         .role = ROLE_SOLVER,
                                                         .limits = match->limits,
                                                         .hear_errors = capture_solver_errors,
                                                         .listener = match->capture};

    struct error error;
    if (!judge_files_open(&self.files, judge->protocol, match->scenario->directory,
                          json_text_at(match->setup, "inputs"), &error))
        outcome_blame(match->outcome, REASON_HARNESS, "%s", error.text);
    else if (play_passes(&self))
        conclude_passes(&self);
    if (judge->checker.words && match->outcome->facts.reason == REASON_NONE)
        run_checker(&self);
    fill_in(&self);

    judge_files_close(&self.files);
    process_pair_free(&self.pair);
    ruling_free(&self.ruling);
    buffer_free(&self.recent);
}
