/* The cases of an external judge whose inputs a command prints. A worker runs the command, so a
 * setup gains its `input_digest` only once the case has been played. */
#ifndef FOGTRAP_SCENARIO_GENERATOR_H
#define FOGTRAP_SCENARIO_GENERATOR_H

#include "base/field.h"
#include "os/command.h"

/* A case's `generator`, in the form of input_files_read. */
json_t *generator_read(const struct field *written, const char *directory);

/* The command of a recipe or a setup that has a `generator`. With a setup, {seed} is filled in. */
bool generator_command(struct command *command, const json_t *setup, const char *directory,
                       struct error *error);

/* What this process has lately seen generated for a setup, as a hash; else 0. */
uint64_t generator_recall(const json_t *setup);
void generator_remember(const json_t *setup, uint64_t hash);

/* Appends "the generator (WORDS)". */
void generator_add_name(struct buffer *out, const json_t *setup);

#endif
