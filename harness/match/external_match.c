/* A case with an external judge: one bout for each pass, then the checker, then the verdict. */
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

struct duel {
    const struct match *match;
    const struct judge *judge;
    struct judge_files files;
    struct couple couple;
    struct dialogue dialogue;
    struct buffer recent; /* the dialogue's last lines */
    struct ruling ruling;
    struct bout bout;
    int pass;
};

static void record(void *taker, struct line_piece piece)
{
    struct duel *duel = taker;
    struct buffer *pending = &duel->match->transcript->pending;
    if (piece.first) {
        if (duel->recent.size > 4 * OUTCOME_TAIL_MAX)
            buffer_keep_last(&duel->recent, OUTCOME_TAIL_MAX);
        buffer_add_byte(&duel->recent, dialogue_mark(piece.speaker));
        buffer_add(&duel->recent,
                   (struct span){piece.text.data, MIN(piece.text.size, OUTCOME_LINE_MAX)});
        buffer_add_byte(&duel->recent, '\n');
        buffer_add_byte(pending, dialogue_mark(piece.speaker));
    }
    buffer_add(pending, piece.text);
    if (piece.last)
        buffer_add_byte(pending, '\n');
    transcript_drain(duel->match->transcript);
}

static void hear_ruling(void *ruling, struct span bytes)
{
    ruling_hear(ruling, bytes);
}

static struct party judging_party(struct duel *duel)
{
    return (struct party){.stage = duel->match->stage,
                          .role = ROLE_JUDGE,
                          .limits = duel->judge->limits,
                          .hear_errors = hear_ruling,
                          .listener = &duel->ruling};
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
static bool play_pass(struct duel *duel)
{
    const struct match *match = duel->match;
    if (++duel->pass > 1 && match->transcript)
        buffer_add_text(&match->transcript->pending, "---\n");
    buffer_truncate(&duel->couple.parties[ROLE_JUDGE].errors, 0);

    struct command judge = with_files(&duel->judge->command, &duel->files);
    const struct command *unstarted = couple_start(&duel->couple, &judge, match->solver);
    if (unstarted)
        match_fail_start(match, unstarted);
    else
        duel->bout = bout_play(&duel->couple, duel->judge->protocol);
    couple_stop(&duel->couple);
    dialogue_flush(&duel->dialogue);
    free(judge.words);
    return !unstarted;
}

static bool has_gone_well(const struct duel *duel)
{
    const struct party *solver = &duel->couple.parties[ROLE_SOLVER];
    const struct party *judge = &duel->couple.parties[ROLE_JUDGE];
    return !duel->match->stage->dismissed &&
           ending_fault(&solver->ending, &solver->limits) == REASON_NONE &&
           ruling_answer(duel->judge->protocol, &judge->ending, &judge->limits) == ANSWER_ACCEPTS;
}

/* Returns whether there is a ruling to read. */
static bool play_passes(struct duel *duel)
{
    while (duel->pass < PASSES_MAX) {
        if (!play_pass(duel))
            return false;
        if (!has_gone_well(duel) || !judge_files_take_next_pass(&duel->files))
            return true;
    }
    outcome_blame(duel->match->outcome, REASON_JUDGE,
                  "the judge asks for more than the limit of %d passes", PASSES_MAX);
    return false;
}

static void conclude_passes(struct duel *duel)
{
    struct outcome *outcome = duel->match->outcome;
    const struct party *solver = &duel->couple.parties[ROLE_SOLVER];
    const struct party *judge = &duel->couple.parties[ROLE_JUDGE];
    if (duel->bout.clogged)
        outcome_blame(outcome, REASON_IDLE,
                      "solver and judge wait for each other: both write and neither reads, and the "
                      "pipes are full; read before writing more");
    outcome_blame_ending(outcome, &solver->ending, &solver->limits, "");
    judge_files_read_feedback(&duel->files, &duel->ruling);
    ruling_quote_errors(&duel->ruling, buffer_span(&judge->errors));
    ruling_conclude(&duel->ruling, &judge->ending, &judge->limits, duel->bout.judged_silence,
                    outcome);
    if (duel->pass > 1)
        buffer_printf(&outcome->message, " (pass %d)", duel->pass);
}

static void wait_for_checker(struct party *checker)
{
    struct stage *stage = checker->stage;
    while (!checker->exited && !stage->dismissed) {
        if (stage->sample_due &&
            !party_keeps_limits(checker, !party_survey(checker, false).running))
            break;
        stage_wait(stage);
    }
    party_stop(checker);
}

static void run_checker(struct duel *duel)
{
    duel->ruling = (struct ruling){.protocol = PROTOCOL_TESTLIB, .role = "checker"};
    struct party checker = judging_party(duel);
    struct command command = with_files(&duel->judge->checker, &duel->files);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing >= 0 && party_start(&checker, &command, nothing, nothing)) {
        wait_for_checker(&checker);
        ruling_quote_errors(&duel->ruling, buffer_span(&checker.errors));
        ruling_conclude(&duel->ruling, &checker.ending, &checker.limits, false,
                        duel->match->outcome);
    } else {
        match_fail_start(duel->match, &command);
    }
    close_once(&nothing);
    free(command.words);
    buffer_free(&checker.errors);
}

static void fill_in(const struct duel *duel)
{
    struct outcome *outcome = duel->match->outcome;
    const struct party *solver = &duel->couple.parties[ROLE_SOLVER];
    outcome->facts.usage = solver->ending.usage;
    if (outcome->facts.reason != REASON_NONE) {
        outcome->facts.has_cost = false;
        outcome_set_tail(&outcome->dialogue, buffer_span(&duel->recent));
        outcome_set_tail(&outcome->errors, buffer_span(&solver->errors));
    } else if (outcome->facts.has_cost && !duel->judge->has_objective) {
        outcome->facts.unstartable = true;
        outcome_blame(outcome, REASON_JUDGE,
                      "%s: the judge gives a number (%g), so the scenario must say which way is "
                      "better: set judge.objective to \"minimize\" or \"maximize\"",
                      json_text_at(duel->match->setup, "inputs"), outcome->facts.cost);
    }
}

void match_play_external(const struct match *match)
{
    const struct judge *judge = &match->scenario->judge;
    struct duel duel = {
        .match = match,
        .judge = judge,
        .couple = {.overhear = match->transcript ? dialogue_hear : NULL,
                   .listener = &duel.dialogue},
        .dialogue = {.take = record, .taker = &duel},
        .ruling = {.protocol = judge->protocol, .role = "judge"},
    };
    duel.couple.parties[ROLE_JUDGE] = judging_party(&duel);
    duel.couple.parties[ROLE_SOLVER] =
        (struct party){.stage = match->stage, .role = ROLE_SOLVER, .limits = match->limits};

    struct error error;
    if (!judge_files_open(&duel.files, judge->protocol, match->scenario->directory,
                          json_text_at(match->setup, "inputs"), &error))
        outcome_blame(match->outcome, REASON_HARNESS, "%s", error.text);
    else if (play_passes(&duel))
        conclude_passes(&duel);
    if (judge->checker.words && match->outcome->facts.reason == REASON_NONE)
        run_checker(&duel);
    fill_in(&duel);

    judge_files_close(&duel.files);
    couple_free(&duel.couple);
    ruling_free(&duel.ruling);
    buffer_free(&duel.recent);
}
