/* The parts of a scenario that only an external judge has. */
#ifndef FOGTRAP_SCENARIO_JUDGE_H
#define FOGTRAP_SCENARIO_JUDGE_H

#include "base/field.h"
#include "match/ruling.h"
#include "os/command.h"

/* Zeroed, it is no judge. */
struct judge {
    struct command command, checker;
    enum protocol protocol;
    struct limits limits;
    bool has_objective, maximize;
};

/* NULL-ended. */
extern const char *const judge_case_keys[];

/* Reads the `judge` object. Its programs start in `directory`. */
bool judge_read(struct field written, const char *directory, const struct limits *solver_limits,
                struct judge *judge);

/* Adds what decides the games to a scenario's digest. */
uint64_t judge_hash(uint64_t hash, const struct judge *judge);

/* The files that a case's `inputs` match, sorted, as a new array of {"stem": ..., "recipe": ...}.
 * A recipe, with the seeds added, is the case's setup. NULL on failure. */
json_t *judge_read_inputs(const struct field *written, const char *directory);

void judge_free(struct judge *judge);

#endif
