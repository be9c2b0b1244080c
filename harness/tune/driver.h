/* Plays a tuner's plays on the scheduler. Every result goes into a journal; since the results
 * decide all that a tuner does, giving it the journal's again brings it back to where it was. */
#ifndef FOGTRAP_TUNE_DRIVER_H
#define FOGTRAP_TUNE_DRIVER_H

#include "pool/scheduler.h"
#include "report/cpu_wait.h"
#include "report/journal.h"
#include "tune/tuner.h"

/* Set the first group of members and zero the rest. */
struct driver {
    struct tuner *tuner;
    struct schedule schedule; /* its pool's settings and its manifest */
    void (*on_tick)(void *context);
    void *context;

    struct texts notes;       /* sentences for the user, in the tuner's arena */
    struct buffer programs;   /* their digests */
    struct command *commands; /* by trial, once it is first played */
    struct journal journal;
    struct cpu_wait cpu_wait;
    bool has_journal, has_failure, has_warning;
    struct error error;  /* of making a job */
    struct play waiting; /* the first play that the journal lacks, if its item has an id */
};

/* Finds every program that the command may name, and adds it to the manifest. */
bool driver_find_programs(struct driver *driver, struct manifest *manifest, struct error *error);

bool driver_open_journal(struct driver *driver, const char *path, const struct selection *selection,
                         bool resume, struct error *error);

/* A JE stops it. */
bool driver_play(struct driver *driver, struct error *error);

void driver_close(struct driver *driver, bool keep_journal);

#endif
