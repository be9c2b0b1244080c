#include "report/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"

enum {
    LINE_BYTES_MAX = 4 << 20
};

static const char *name_of(const struct journal *journal)
{
    return journal->path ? journal->path : temporary_directory();
}

bool journal_open(struct journal *journal, const char *path, struct error *error)
{
    *journal = (struct journal){.fd = path ? -1 : anonymous_file()};
    if (!path)
        return journal->fd >= 0 || fail_errno(error, name_of(journal), "make a temporary file");
    /* The last holder may remove the file between our open and our lock. */
    struct stat status = {0};
    while (status.st_nlink == 0) {
        close_once(&journal->fd);
        journal->fd = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (journal->fd < 0)
            return fail_errno(error, path, "write it");
        if (flock(journal->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
            return fail_input(error,
                              "%s: another fogtrap is writing this report; wait for it, or "
                              "give another -o",
                              path);
        if (fstat(journal->fd, &status) != 0)
            return fail_errno(error, path, "read it");
    }
    journal->path = must_strdup(path);
    journal->size = status.st_size;
    return true;
}

bool journal_append(struct journal *journal, struct span line, struct error *error)
{
    if (!write_all(journal->fd, line))
        return fail_harness(error, "%s: cannot write the finished cases: %s", name_of(journal),
                            strerror(errno));
    journal->size += line.size;
    return true;
}

/* Lines are asked for nearly in order, so most come from the window. */
bool journal_line(struct journal *journal, uint64_t offset, struct span *line)
{
    struct buffer *window = &journal->window;
    if (offset < journal->window_offset || offset > journal->window_offset + window->size ||
        offset > journal->window_offset + (1 << 20)) {
        buffer_truncate(window, 0);
        journal->window_offset = offset;
    }
    size_t start = offset - journal->window_offset;
    for (size_t searched = start; searched - start < LINE_BYTES_MAX;) {
        const char *text = buffer_text(window);
        const char *end = memchr(text + searched, '\n', window->size - searched);
        if (end) {
            *line = (struct span){text + start, end - text - start};
            return true;
        }
        searched = window->size;
        char chunk[16384];
        ssize_t size = pread(journal->fd, chunk, sizeof chunk, journal->window_offset + searched);
        if (size <= 0)
            break;
        buffer_add(window, (struct span){chunk, size});
    }
    return false;
}

bool journal_truncate(struct journal *journal, uint64_t size, struct error *error)
{
    buffer_truncate(&journal->window, 0);
    journal->size = size;
    return ftruncate(journal->fd, (off_t)size) == 0 ||
           fail_errno(error, name_of(journal), "write it");
}

void journal_close(struct journal *journal, bool keep)
{
    if (journal->path && !keep)
        unlink(journal->path);
    close_once(&journal->fd);
    free(journal->path);
    buffer_free(&journal->window);
}
