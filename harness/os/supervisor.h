/* The loop of a process that runs one match at a time, and the programs in that match.
 *
 * The process is a subreaper in a session of its own. With one match at a time, every orphan
 * that it inherits belongs to that match: to the judge if it is in the judge's process group, else
 * to the solver. So nothing escapes the accounting or the final kill, setsid or not.
 *
 * Limits cost nothing on a move: a timer samples /proc. Wall time is the CPU time plus the
 * intervals that a sample finds the program asleep on its own account. Waiting for a CPU or for
 * the judge is in neither, so load adds nothing. */
#ifndef FOGTRAP_OS_SUPERVISOR_H
#define FOGTRAP_OS_SUPERVISOR_H

#include "base/ending.h"
#include "os/command.h"
#include "os/proc_sample.h"
#include "os/watch.h"

enum {
    SAMPLE_MS = 20,
    DEADLOCK_MS = 200, /* how long both sides must be seen stuck */
};

enum role {
    ROLE_SOLVER,
    ROLE_JUDGE,
    ROLE_COUNT,
};

struct party;

struct stage {
    uv_loop_t loop;
    uv_timer_t timer;
    struct watch signals;
    struct party *parties[ROLE_COUNT]; /* NULL unless started and not yet stopped */
    bool sample_due;                   /* by the last stage_wait */
    bool dismissed;                    /* the parent has gone, or asks us to go */
    bool childless;
    bool errors_flood; /* some program has all but filled its standard error between two reads */
};

/* Takes over the process: its orphans, its signals, and its death with `parent`. */
bool stage_open(struct stage *stage, pid_t parent, struct error *error);
void stage_close(struct stage *stage);

/* Sleeps until something happens. Reaps what has ended and reads the parties' standard error. */
void stage_wait(struct stage *stage);

/* A sprint lets the caller sleep in a blocking read, which saves a third of a move's system calls.
 * An alarm interrupts the read whenever a sample is due. Start no program during a sprint. */
void stage_sprint(struct stage *stage, bool on);

/* In a sprint, after each read: if a sample is due, does what stage_wait does, without sleeping. */
void stage_glance(struct stage *stage);

/* Brings the next sample forward to a millisecond from now. */
void stage_hurry(struct stage *stage);

/* Microseconds on the monotonic clock. */
int64_t now_us(void);

#endif
