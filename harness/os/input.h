/* A file that can be read more than once, even if it came down a pipe. "-" is standard input. */
#ifndef FOGTRAP_OS_INPUT_H
#define FOGTRAP_OS_INPUT_H

#include "base/error.h"

/* For messages. */
const char *input_name(const char *path);

/* A descriptor to read with pread, or -1. */
int input_open(const char *path, struct error *error);

#endif
