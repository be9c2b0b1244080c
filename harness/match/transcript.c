#include "match/transcript.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "os/files.h"

void transcript_open(struct transcript *transcript, const char *path)
{
    *transcript = (struct transcript){.path = path, .fd = -1};
    if (make_parent_directories(path))
        transcript->fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (transcript->fd < 0)
        transcript->failure = errno;
}

static void write_pending(struct transcript *transcript)
{
    if (!transcript->failure && transcript->written < TRANSCRIPT_BYTES_MAX &&
        !write_all(transcript->fd, buffer_span(&transcript->pending)))
        transcript->failure = errno;
    transcript->written += transcript->pending.size;
    buffer_truncate(&transcript->pending, 0);
}

void transcript_drain(struct transcript *transcript)
{
    if (transcript && transcript->pending.size >= 65536)
        write_pending(transcript);
}

void transcript_close(struct transcript *transcript, struct outcome *outcome)
{
    write_pending(transcript);
    close_once(&transcript->fd);
    buffer_free(&transcript->pending);
    if (transcript->failure)
        outcome_blame(outcome, REASON_HARNESS, "%s: cannot write it: %s", transcript->path,
                      strerror(transcript->failure));
}
