#include "match/external_pass.h"

#include <sys/param.h>

struct play {
    struct bout bout;
    struct couple *couple;
    struct stage *stage;
    struct party *solver, *judge;
    struct channel *to_judge;
    int64_t sampled_us;
    int64_t doubtful_us; /* spent in standoffs that the judge might have ended by itself */
    bool judge_was_starved;
};

static void stop_solver(struct play *play)
{
    party_stop(play->solver);
    if (ending_fault(&play->solver->ending, &play->solver->limits) == REASON_NONE)
        channel_release(play->to_judge);
    else
        stage_hurry(play->stage);
}

/* In a standoff, a judge with threads or an event loop may only be napping. That time is nobody's,
 * until there has been more of it than the judge's wall limit would explain. */
static bool is_idle(struct play *play, bool standoff, int64_t passed_us)
{
    if (standoff && !survey_is_stuck(&play->couple->surveys[ROLE_JUDGE]))
        play->doubtful_us += MIN(passed_us, DEADLOCK_MS * 1000); /* we may have been suspended */
    return couple_is_deadlocked(play->couple) ||
           play->doubtful_us > play->judge->limits.wall_ms * 1000;
}

static void check_solver(struct play *play, int64_t passed_us)
{
    const struct survey *solver = &play->couple->surveys[ROLE_SOLVER];
    const struct survey *judge = &play->couple->surveys[ROLE_JUDGE];
    bool standoff = couple_is_in_standoff(play->couple);
    bool waits_for_judge = party_is_active(play->judge) && survey_awaits_peer(solver);
    bool only_it_can_move = standoff && survey_is_stuck(judge) && !survey_is_stuck(solver);
    bool charged = !solver->running && (!waits_for_judge || only_it_can_move);

    if (is_idle(play, standoff, passed_us)) {
        play->solver->ending.stopped_for = REASON_IDLE;
        play->bout.clogged = solver->writes && judge->writes;
    }
    if (!party_keeps_limits(play->solver, charged)) {
        play->solver->ending.awaited_input = waits_for_judge;
        stop_solver(play);
    }
}

/* A survey is no snapshot, so even a judge that can only be waiting must be seen so twice. */
static void release_starved_judge(struct play *play)
{
    const struct survey *judge = &play->couple->surveys[ROLE_JUDGE];
    bool starved = survey_awaits_peer(judge) && !judge->writes && channel_is_empty(play->to_judge);
    bool surely = starved && survey_is_stuck(judge);
    if (party_stays_stuck(play->judge, starved) || (surely && play->judge_was_starved)) {
        channel_release(play->to_judge);
        play->bout.judged_silence = true;
    } else if (surely) {
        stage_hurry(play->stage);
    }
    play->judge_was_starved = surely;
}

static void check_judge(struct play *play)
{
    const struct survey *judge = &play->couple->surveys[ROLE_JUDGE];
    bool has_solver = party_is_active(play->solver);
    bool charged = !judge->running && !(has_solver && survey_awaits_peer(judge));
    if (!party_keeps_limits(play->judge, charged))
        party_stop(play->judge);
    else if (!has_solver && !play->to_judge->released)
        release_starved_judge(play);
}

static void check_both(struct play *play)
{
    int64_t passed_us = now_us() - play->sampled_us;
    play->sampled_us += passed_us;
    /* The judge goes first: stopping the solver would make its survey stale. */
    if (party_is_active(play->judge))
        check_judge(play);
    if (party_is_active(play->solver))
        check_solver(play, passed_us);
}

/* Only after an acceptance can the solver still change the verdict. */
static bool is_decided(const struct play *play, enum protocol protocol)
{
    return !party_is_active(play->judge) &&
           (!party_is_active(play->solver) ||
            ruling_answer(protocol, &play->judge->ending, &play->judge->limits) != ANSWER_ACCEPTS);
}

struct bout bout_play(struct couple *couple, enum protocol protocol)
{
    struct play play = {
        .couple = couple,
        .stage = couple->parties[ROLE_JUDGE].stage,
        .solver = &couple->parties[ROLE_SOLVER],
        .judge = &couple->parties[ROLE_JUDGE],
        .to_judge = &couple->from[ROLE_SOLVER],
        .sampled_us = now_us(),
    };
    play.solver->was_charged = false; /* until a sample says otherwise, it waits for the judge */
    channel_release(&couple->from[ROLE_JUDGE]);
    while (!is_decided(&play, protocol) && !play.stage->dismissed) {
        couple_wait(couple);
        if (play.judge->exited)
            party_stop(play.judge);
        if (play.solver->exited && party_is_active(play.solver))
            stop_solver(&play);
        else if (play.stage->sample_due)
            check_both(&play);
    }
    if (party_is_active(play.solver)) {
        couple_hang_up(couple, ROLE_JUDGE);
        party_let_settle(play.solver);
    }
    return play.bout;
}
