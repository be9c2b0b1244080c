/* The options of every command that plays games. */
#ifndef FOGTRAP_CLI_PLAY_OPTIONS_H
#define FOGTRAP_CLI_PLAY_OPTIONS_H

#include "cli/command_line.h"
#include "run/run.h"

/* clang-format off */
#define OPTION_JOBS {"jobs", 'j', "N", "play N cases at once (default: the CPUs available)"}
#define OPTION_NO_PIN {"no-pin", 0, NULL, "let a solver with threads use every CPU"}
#define OPTION_REUSE {"reuse", 0, NULL, "let one process play many cases; the solver must know how"}
#define OPTION_SEED {"seed", 0, "N", "replace the scenario's seed"}
#define OPTION_CASE {"case", 0, "GLOB", "play only the matching cases; may be repeated"}
#define OPTION_REPEAT {"repeat", 0, "K", "multiply every count by K"}
#define OPTION_CPU_MS {"cpu-ms", 0, "N", "replace the solver's CPU limit"}
#define OPTION_NAME {"name", 0, "NAME", "the solver's name in the report"}
#define OPTION_TRANSCRIPTS {"transcripts", 0, "DIR", "write each dialogue to DIR/ID.interaction"}
#define OPTION_KEEP {"keep", 0, "DIR", "keep the solver's streams as DIR/ID.out and DIR/ID.err"}
#define OPTION_REFERENCE {"reference-report", 0, "FILE", "take the reference's costs from this report"}
/* clang-format on */

/* What the command line says to play. Zeroed, it can be freed. It must not move. */
struct play_options {
    struct schedule schedule; /* points to the scenario and the manifest */
    struct overrides overrides;
    struct scenario scenario;
    struct selection selection;
    struct shard shard;
    struct command solver;
    struct report_reader *reference_report;
    struct manifest manifest;
    struct arena arena;
};

/* The options alone. */
bool play_options_read(struct play_options *options, const struct call *call, struct error *error);

/* The options, the scenario that the first operand names, and its selected cases. */
bool play_options_load(struct play_options *options, const struct call *call, struct error *error);

/* Finds the solver after --. With none, fails and suggests one for the game. */
bool play_options_find_solver(struct play_options *options, const struct call *call,
                              const struct game_type *game, struct error *error);

/* All of that, and the check of `-o`, for a run. Free the run even if this fails. */
bool play_options_prepare_run(struct play_options *options, const struct call *call,
                              struct run *run, struct error *error);

void play_options_free(struct play_options *options);

#endif
