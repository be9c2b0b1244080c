#include "match/judge_files.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "os/files.h"

enum {
    FEEDBACK_BYTES_MAX = 4096,
    MEMORY_ROOM_MIN = 1 << 30,
};

/* On ext4, making and removing the directories adds a third to the CPU time of a short case. */
static const char *scratch_parent(void)
{
    static const char memory[] = "/dev/shm";
    struct statvfs room;
    bool in_memory = !getenv("TMPDIR") && access(memory, W_OK | X_OK) == 0 &&
                     statvfs(memory, &room) == 0 &&
                     (uint64_t)room.f_bavail * room.f_frsize >= MEMORY_ROOM_MIN;
    return in_memory ? memory : temporary_directory();
}

static bool make_scratch(struct judge_files *files, struct error *error)
{
    /* The judge starts in another directory, where a relative $TMPDIR would mislead it. */
    const char *parent = scratch_parent();
    char *resolved = parent[0] == '/' ? NULL : realpath(parent, NULL);
    char *path = path_join(resolved ? resolved : parent, "fogtrap-XXXXXX");
    free(resolved);
    files->scratch = mkdtemp(path);
    if (files->scratch)
        return true;
    error_set_errno(error, parent, "make a directory for the judge there");
    free(path);
    return false;
}

static bool make_empty_file(const char *path, struct error *error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    return (fd >= 0 && close(fd) == 0) || fail_errno(error, path, "create it");
}

static bool find_answer(struct judge_files *files, struct error *error)
{
    files->answer = judge_answer_path(files->input);
    if (access(files->answer, F_OK) == 0)
        return true;
    free(files->answer);
    files->answer = path_join(files->scratch, "empty.ans");
    return make_empty_file(files->answer, error);
}

bool judge_files_open(struct judge_files *files, enum protocol protocol, const char *directory,
                      const char *input, struct error *error)
{
    *files = (struct judge_files){.protocol = protocol, .input = path_join(directory, input)};
    files->arguments[0] = files->input;
    /* Left to the judge, a missing input could come back as a rejection. */
    if (access(files->input, R_OK) != 0)
        return fail_errno(error, input, "read it");
    if (protocol == PROTOCOL_PLAIN)
        return true;
    if (!make_scratch(files, error) || !find_answer(files, error))
        return false;

    bool kattis = protocol == PROTOCOL_KATTIS;
    files->reply = path_join(files->scratch, kattis ? "feedback/" : "output");
    files->arguments[1] = kattis ? files->answer : files->reply;
    files->arguments[2] = kattis ? files->reply : files->answer;
    if (kattis)
        return mkdir(files->reply, 0700) == 0 || fail_errno(error, files->reply, "create it");
    return make_empty_file(files->reply, error);
}

bool judge_files_take_next_pass(struct judge_files *files)
{
    if (files->protocol != PROTOCOL_KATTIS)
        return false;
    char *asked = path_join(files->reply, "nextpass.in");
    char *input = path_join(files->scratch, "pass.in");
    bool taken = rename(asked, input) == 0;
    free(asked);
    free(taken ? files->input : input);
    if (taken)
        files->arguments[0] = files->input = input;
    return taken;
}

/* Returns whether the file says anything. */
static bool read_feedback(const struct judge_files *files, const char *name, struct buffer *out)
{
    char *path = path_join(files->reply, name);
    file_read(path, FEEDBACK_BYTES_MAX, out);
    free(path);
    if (strspn(buffer_text(out), " \t\r\n") == out->size)
        buffer_truncate(out, 0);
    return out->size > 0;
}

void judge_files_read_feedback(const struct judge_files *files, struct ruling *ruling)
{
    if (files->protocol != PROTOCOL_KATTIS)
        return;
    ruling->gave_number = read_feedback(files, "score.txt", &ruling->number);
    if (!read_feedback(files, "judgemessage.txt", &ruling->message) &&
        !read_feedback(files, "judgeerror.txt", &ruling->message))
        read_feedback(files, "teammessage.txt", &ruling->message);
}

void judge_files_close(struct judge_files *files)
{
    if (files->scratch)
        remove_tree(files->scratch);
    free(files->input);
    free(files->answer);
    free(files->scratch);
    free(files->reply);
}
