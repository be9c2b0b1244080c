/* Scenario keys that stand in more than one place. */
#ifndef FOGTRAP_SCENARIO_KEYS_H
#define FOGTRAP_SCENARIO_KEYS_H

#include "base/ending.h"
#include "base/field.h"
#include "os/command.h"

enum {
    LIMIT_MS_MAX = 1000000000
};

/* Replaces the members that a `limits` object gives. */
bool keys_read_limits(struct field written, struct limits *limits);

/* An array of strings, as a NULL-ended list that borrows them. The caller frees it. NULL on
 * failure. */
const char **keys_read_words(struct field written);

/* An array of words; leaves `command` alone if absent. */
bool keys_read_command(struct field written, const char *directory, struct command *command);

/* The same, and if the command is an interpreter, its script must exist. */
bool keys_read_program(struct field written, const char *directory, struct command *command);

/* Whether `name`, which comes from `field`, can be one part of a case's id and of a path. */
bool keys_check_name(struct field field, const char *name);

#endif
