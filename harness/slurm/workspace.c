#include "slurm/workspace.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"
#include "os/files.h"
#include "os/output.h"

static bool lock_directory(struct workspace *workspace, bool is_new, struct error *error)
{
    /* The directory is removed in the end, so one that we did not make is never taken over. */
    char *path = path_join(workspace->directory, "fogtrap.lock");
    workspace->lock = open(path, O_RDWR | O_CLOEXEC | (is_new ? O_CREAT : 0), 0666);
    free(path);
    if (workspace->lock < 0 && errno == ENOENT)
        return fail_input(error, "%s: it is in the way, and `fogtrap slurm` did not make it",
                          workspace->directory);
    if (workspace->lock < 0)
        return fail_errno(error, workspace->directory, "use it");
    /* Some cluster file systems have no locks; go on without. */
    if (flock(workspace->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    close_once(&workspace->lock);
    return fail_input(error, "%s: another `fogtrap slurm` is using it", workspace->directory);
}

bool workspace_open(struct workspace *workspace, const char *output, struct error *error)
{
    *workspace = (struct workspace){.lock = -1};
    struct buffer path = {0};
    buffer_printf(&path, "%s.shards", output);
    bool is_new = mkdir(path.data, 0777) == 0;
    if (is_new || errno == EEXIST)
        workspace->directory = realpath(path.data, NULL);
    if (!workspace->directory)
        error_set_errno(error, path.data, "make it");
    buffer_free(&path);
    if (!workspace->directory)
        return false;
    workspace->script = path_join(workspace->directory, "task.sh");
    return lock_directory(workspace, is_new, error);
}

void workspace_close(struct workspace *workspace)
{
    close_once(&workspace->lock);
    free(workspace->directory);
    free(workspace->script);
}

void workspace_remove(struct workspace *workspace)
{
    /* NFS cannot remove a directory that holds an open file. */
    close_once(&workspace->lock);
    remove_tree(workspace->directory);
}

char *workspace_shard_path(const struct workspace *workspace, size_t shard, const char *suffix)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%zu%s", workspace->directory, shard, suffix);
    return buffer_detach(&path);
}

const char *workspace_difference(const struct workspace *workspace, json_t *identity)
{
    char *path = path_join(workspace->directory, "run.json");
    bool was_used = access(path, F_OK) == 0;
    json_t *earlier = json_load_file(path, 0, NULL);
    const char *difference = was_used ? json_differing_key(identity, earlier) : NULL;
    json_decref(earlier);
    free(path);
    return difference;
}

void workspace_clear(const struct workspace *workspace)
{
    DIR *directory = opendir(workspace->directory);
    if (!directory)
        return;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (isdigit((unsigned char)entry->d_name[0]))
            unlinkat(dirfd(directory), entry->d_name, 0);
    }
    closedir(directory);
}

static bool write_file(const struct workspace *workspace, const char *name, const char *text,
                       struct error *error)
{
    char *path = path_join(workspace->directory, name);
    struct output output;
    bool written = output_open(&output, path, error);
    if (written) {
        fputs(text, output.file);
        written = output_commit(&output, error);
    }
    free(path);
    return written;
}

bool workspace_prepare(const struct workspace *workspace, const json_t *identity,
                       const char *script, struct error *error)
{
    char *path = path_join(workspace->directory, "run.json");
    bool written =
        output_json(path, identity, error) && write_file(workspace, "task.sh", script, error);
    free(path);
    return written;
}

bool workspace_save_array(const struct workspace *workspace, const struct job_array *array,
                          struct error *error)
{
    char text[sizeof *array + 2];
    snprintf(text, sizeof text, "%s%s%s\n", array->id, *array->cluster ? ";" : "", array->cluster);
    return write_file(workspace, "job", text, error);
}

bool workspace_load_array(const struct workspace *workspace, struct job_array *array)
{
    char *path = path_join(workspace->directory, "job");
    struct buffer text = {0};
    bool loaded = file_read(path, 256, &text) && array_parse(array, buffer_text(&text));
    buffer_free(&text);
    free(path);
    return loaded;
}

void workspace_refresh(const struct workspace *workspace)
{
    int directory = open(workspace->directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    close_once(&directory);
}
