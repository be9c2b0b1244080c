/* The parts of a scenario that only an external judge has. */
#ifndef FOGTRAP_SCENARIO_JUDGE_H
#define FOGTRAP_SCENARIO_JUDGE_H

#include "base/ending.h"
#include "base/field.h"
#include "os/manifest.h"

enum protocol {
    PROTOCOL_KATTIS,
    PROTOCOL_TESTLIB,
    PROTOCOL_PLAIN,
};

enum objective {
    OBJECTIVE_UNSTATED = -1,
    OBJECTIVE_MINIMIZE,
    OBJECTIVE_MAXIMIZE,
};

/* NULL-ended, by enum objective. */
extern const char *const objective_names[];

/* Zeroed, it is no judge. */
struct judge {
    struct command command, checker;
    enum protocol protocol;
    struct limits limits;
    bool has_objective, maximize;
};

/* Reads the `judge` object. Its programs start in `directory`. */
bool judge_read(struct field written, const char *directory, const struct limits *solver_limits,
                struct judge *judge);

/* Adds what decides the games to a scenario's digest. */
uint64_t judge_hash(uint64_t hash, const struct judge *judge);

/* The files that a case's `inputs` match, sorted, as a new array of {"stem": ..., "recipe": ...}.
 * A recipe, with the seeds added, is the case's setup. NULL on failure. */
json_t *judge_read_inputs(const struct field *written, const char *directory);

/* The file beside an input that holds its answer, if it exists. The caller frees the path. */
char *judge_answer_path(const char *input);

/* Adds the files of a case, if it has any. */
void judge_list_files(const json_t *recipe, const char *directory, struct manifest *manifest);

void judge_free(struct judge *judge);

#endif
