/* One side of a match: a program and everything that it starts. stage.h has the theory. */
#ifndef FOGTRAP_OS_PROCESS_TREE_H
#define FOGTRAP_OS_PROCESS_TREE_H

#include "os/supervisor.h"

/* Set the first group of members and zero the rest. A party that has stopped may start again;
 * its usage adds up. */
struct party {
    struct stage *stage;
    enum role role;
    struct limits limits;
    void (*hear_errors)(void *listener, struct span bytes); /* may be NULL */
    void *listener;

    pid_t pid;
    bool exited; /* its first process has; party_stop ends the rest */
    struct ending ending;
    struct buffer errors; /* the end of its standard error; the owner frees it */

    struct watch error_pipe;
    struct stat input;
    int64_t reaped_cpu_us;
    int64_t sampled_us, sampled_cpu_us;
    int64_t wall_ceiling_us; /* the time that has really passed */
    bool was_charged;
    int64_t stuck_since_us, stuck_cpu_us;
};

/* Starts the command on these streams, which stay the caller's. Returns false with errno set. */
bool party_start(struct party *party, const struct command *command, int input, int output);

bool party_is_active(const struct party *party);

/* Looks at its processes and brings its CPU time and memory up to date. */
struct survey party_survey(struct party *party, bool find_holders);

/* After a survey, advances its wall clock; `charged` says that it slept on its own account.
 * Returns whether it is within its limits. */
bool party_keeps_limits(struct party *party, bool charged);

/* After a survey: whether `stuck` has held for DEADLOCK_MS with no CPU time used. */
bool party_stays_stuck(struct party *party, bool stuck);

/* Lets a solver that has lost run on until it sleeps or exits, for a moment at most, so that its
 * standard error does not depend on when the kill came. */
void party_let_settle(struct party *party);

/* Kills and reaps all of it, and completes `ending`. Does nothing unless it is active. */
void party_stop(struct party *party);

/* For the stage. */
struct party *party_owning(const struct stage *stage, pid_t child);
void party_note_reaped(struct party *party, pid_t child, int status, const struct rusage *usage);
bool party_read_errors(struct party *party);

#endif
