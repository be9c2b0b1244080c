#include "os/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static int spool(int source, const char *name, struct error *error)
{
    char block[1 << 16];
    int copy = anonymous_file();
    bool copied = copy >= 0;
    ssize_t size = 0;
    while (copied && (size = TEMP_FAILURE_RETRY(read(source, block, sizeof block))) > 0)
        copied = write_all(copy, (struct span){block, size});
    if (copied && size == 0)
        return copy;
    if (copied)
        error_set_errno(error, name, "read it");
    else
        error_set(error, STATUS_HARNESS, "%s: cannot copy it to %s: %s", name,
                  temporary_directory(), strerror(errno));
    close_once(&copy);
    return -1;
}

int input_open(const char *path, struct error *error)
{
    int fd = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        error_set_errno(error, input_name(path), "read it");
        close_once(&fd);
    } else if (!S_ISREG(status.st_mode)) {
        int copy = spool(fd, input_name(path), error);
        close(fd);
        return copy;
    }
    return fd;
}
