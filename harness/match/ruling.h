/* What an external judge's exit code and words mean, in each convention. */
#ifndef FOGTRAP_MATCH_RULING_H
#define FOGTRAP_MATCH_RULING_H

#include "match/outcome.h"
#include "scenario/judge.h"

enum answer {
    ANSWER_ACCEPTS,
    ANSWER_REJECTS,
    ANSWER_BROKEN,
};

/* What one run of a judge or checker said. Set `protocol` and `role`, and zero the rest. */
struct ruling {
    enum protocol protocol;
    const char *role;         /* "judge" or "checker" */
    struct buffer unfinished; /* of standard error */
    bool gave_number;
    struct buffer number; /* as written */
    struct buffer message;
};

/* Looks for the number in the judge's standard error, however much else is there. */
void ruling_hear(struct ruling *ruling, struct span bytes);

/* Unless it has a message, makes the last lines of the judge's standard error its message. */
void ruling_quote_errors(struct ruling *ruling, struct span errors);

enum answer ruling_answer(enum protocol protocol, const struct ending *ending,
                          const struct limits *limits);

/* Puts the ruling into an outcome that already has the solver's own fault, and frees the ruling.
 * A rejection of mere silence, after the solver had failed, leaves that fault standing. */
void ruling_conclude(struct ruling *ruling, const struct ending *ending,
                     const struct limits *limits, bool after_failure, struct outcome *outcome);

void ruling_free(struct ruling *ruling);

#endif
