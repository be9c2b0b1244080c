/* The options of every command that plays games. */
#ifndef FOGTRAP_CLI_PLAY_OPTIONS_H
#define FOGTRAP_CLI_PLAY_OPTIONS_H

#include "cli/command_line.h"
#include "scenario/scenario.h"

/* clang-format off */
#define OPTION_JOBS {"jobs", 'j', "N", "play N cases at once (default: the CPUs available)"}
#define OPTION_NO_PIN {"no-pin", 0, NULL, "let a solver with threads use every CPU"}
#define OPTION_SEED {"seed", 0, "N", "replace the scenario's seed"}
#define OPTION_CASE {"case", 0, "GLOB", "play only the matching cases; may be repeated"}
#define OPTION_REPEAT {"repeat", 0, "K", "multiply every count by K"}
#define OPTION_CPU_MS {"cpu-ms", 0, "N", "replace the solver's CPU limit"}
/* clang-format on */

struct play_options {
    int jobs;
    bool pin;
    struct overrides overrides;
    const char *const *globs; /* the call's */
};

bool play_options_read(struct play_options *options, const struct call *call, struct error *error);

/* Finds the solver after --. With none, fails and suggests one for the game, which may be NULL. */
bool play_options_find_solver(struct command *solver, const struct call *call,
                              const struct game_type *game, struct error *error);

#endif
