#include "os/git.h"

const char *git_commit(struct arena *arena)
{
    /* Without optional locks it cannot get in the way of the user's own git commands. */
    /* NOLINTNEXTLINE(cert-env33-c): the command is a constant. */
    FILE *status = popen("exec git --no-optional-locks status --porcelain=v2 --branch "
                         "--untracked-files=no </dev/null 2>/dev/null",
                         "re");
    if (!status)
        return NULL;
    char hash[65] = "", *line = NULL;
    bool is_dirty = false;
    for (size_t room = 0; getline(&line, &room, status) > 0; is_dirty |= *line != '#')
        sscanf(line, "# branch.oid %64[0-9a-f]", hash);
    free(line);
    pclose(status);
    return *hash ? arena_printf(arena, "%s%s", hash, is_dirty ? "-dirty" : "") : NULL;
}
