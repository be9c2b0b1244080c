/* A judge and a solver, each one's output joined to the other's input.
 *
 *     solver ──── from[ROLE_SOLVER] ───▶ judge
 *     solver ◀─── from[ROLE_JUDGE] ───── judge
 *
 * The couple carries the bytes. Its owner says when a party stops, and when a channel's receiver
 * may see the end of the file. */
#ifndef FOGTRAP_OS_PROCESS_PAIR_H
#define FOGTRAP_OS_PROCESS_PAIR_H

#include "os/channel.h"
#include "os/process_tree.h"

/* Set up the parties and the listener, and zero the rest. After couple_stop it may start again. */
struct couple {
    struct party parties[ROLE_COUNT];
    /* With NULL the pipes are direct, and a move costs us nothing. */
    void (*overhear)(void *listener, enum role speaker, struct span bytes);
    void *listener;

    struct channel from[ROLE_COUNT];
    struct survey surveys[ROLE_COUNT]; /* the latest; zeroed for a party that has stopped */
};

enum role role_opposite(enum role role);

/* Returns NULL, or the command that could not be started, with errno set. Stop it either way. */
const struct command *couple_start(struct couple *couple, const struct command *judge,
                                   const struct command *solver);

/* stage_wait, then moves what can be moved. When a sample is due, it also surveys both parties and
 * frees a sender that is held up by a full pipe, if it can. */
void couple_wait(struct couple *couple);

/* After a sample: whether each seems to wait for the other. A timer may yet wake one. */
bool couple_is_in_standoff(const struct couple *couple);

/* Once a sample: whether they wait for each other beyond doubt. */
bool couple_is_deadlocked(struct couple *couple);

/* For a sender that has stopped: passes on what its receiver has room for, and closes the channel.
 */
void couple_hang_up(struct couple *couple, enum role sender);

/* Stops both parties, overhears their last bytes and closes the pipes. */
void couple_stop(struct couple *couple);

void couple_free(struct couple *couple);

#endif
