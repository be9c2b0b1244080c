/* What git says of the current directory. */
#ifndef FOGTRAP_OS_GIT_H
#define FOGTRAP_OS_GIT_H

#include "base/arena.h"

/* The commit's full hash, with "-dirty" if a tracked file has changed. NULL without git, outside a
 * repository, or before its first commit. */
const char *git_commit(struct arena *arena);

#endif
