/* What `init` shares with `history --init`. */
#ifndef FOGTRAP_CLI_HISTORY_H
#define FOGTRAP_CLI_HISTORY_H

#include "base/error.h"

/* Creates the history in the current directory unless it is there, and says which. */
bool start_history(struct error *error);

#endif
