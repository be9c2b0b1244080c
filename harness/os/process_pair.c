#include "os/process_pair.h"

enum role role_opposite(enum role role)
{
    return role == ROLE_SOLVER ? ROLE_JUDGE : ROLE_SOLVER;
}

static bool start_party(struct couple *couple, enum role role, const struct command *command)
{
    return party_start(&couple->parties[role], command,
                       couple->from[role_opposite(role)].receiver_end,
                       couple->from[role].sender_end);
}

const struct command *couple_start(struct couple *couple, const struct command *judge,
                                   const struct command *solver)
{
    bool opened = true;
    for (int role = 0; role < ROLE_COUNT; role++)
        opened &= channel_open(&couple->from[role], &couple->parties[role].stage->loop,
                               couple->overhear != NULL);
    if (!opened || !start_party(couple, ROLE_JUDGE, judge))
        return judge;
    if (!start_party(couple, ROLE_SOLVER, solver))
        return solver;
    for (int role = 0; role < ROLE_COUNT; role++)
        channel_hand_over(&couple->from[role]);
    return NULL;
}

static void overhear(struct couple *couple, enum role speaker, struct span bytes)
{
    if (couple->overhear && bytes.size > 0)
        couple->overhear(couple->listener, speaker, bytes);
}

/* Our copy of a direct pipe's end spares the sender a SIGPIPE, so the emptying falls to us. Left
 * to a sample, it costs a short case nothing. */
static void relieve(struct couple *couple, enum role sender, bool has_unread)
{
    enum role receiver = role_opposite(sender);
    const struct survey *sending = &couple->surveys[sender];
    const struct survey *receiving = &couple->surveys[receiver];
    bool stalled = has_unread && (sending->writes || sending->polls) && !sending->running &&
                   !receiving->running;
    if (!party_is_active(&couple->parties[receiver]) || (stalled && !receiving->holds_input))
        channel_discard(&couple->from[sender]);
    else if (stalled)
        channel_widen(&couple->from[sender]);
}

static void take_sample(struct couple *couple)
{
    bool has_unread[ROLE_COUNT];
    for (int role = 0; role < ROLE_COUNT; role++) {
        struct party *party = &couple->parties[role];
        has_unread[role] = !channel_is_empty(&couple->from[role_opposite(role)]);
        couple->surveys[role] =
            party_is_active(party) ? party_survey(party, has_unread[role]) : (struct survey){0};
    }
    for (int role = 0; role < ROLE_COUNT; role++)
        relieve(couple, role, has_unread[role_opposite(role)]);
}

void couple_wait(struct couple *couple)
{
    struct stage *stage = couple->parties[ROLE_JUDGE].stage;
    stage_wait(stage);
    overhear(couple, ROLE_JUDGE, channel_pump(&couple->from[ROLE_JUDGE]));
    overhear(couple, ROLE_SOLVER, channel_pump(&couple->from[ROLE_SOLVER]));
    if (stage->sample_due)
        take_sample(couple);
}

bool couple_is_in_standoff(const struct couple *couple)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (!survey_awaits_peer(&couple->surveys[role]) ||
            channel_awaits_relay(&couple->from[role]))
            return false;
    }
    return true;
}

bool couple_is_deadlocked(struct couple *couple)
{
    bool stuck = couple_is_in_standoff(couple) && survey_is_stuck(&couple->surveys[ROLE_JUDGE]) &&
                 survey_is_stuck(&couple->surveys[ROLE_SOLVER]);
    bool deadlocked = true;
    for (int role = 0; role < ROLE_COUNT; role++)
        deadlocked &= party_stays_stuck(&couple->parties[role], stuck);
    return deadlocked;
}

void couple_hang_up(struct couple *couple, enum role sender)
{
    struct channel *channel = &couple->from[sender];
    while (channel->relayed && watch_holds_bytes(&channel->intake)) {
        channel->intake.ready = true;
        overhear(couple, sender, channel_pump(channel));
    }
    channel_close(channel);
}

void couple_stop(struct couple *couple)
{
    party_stop(&couple->parties[ROLE_JUDGE]);
    party_stop(&couple->parties[ROLE_SOLVER]);
    couple_hang_up(couple, ROLE_JUDGE);
    couple_hang_up(couple, ROLE_SOLVER);
}

void couple_free(struct couple *couple)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        buffer_free(&couple->parties[role].errors);
}
