/* A dialogue on its way into a file: the judge's lines start with <, the solver's with >. */
#ifndef FOGTRAP_MATCH_TRANSCRIPT_H
#define FOGTRAP_MATCH_TRANSCRIPT_H

#include "match/outcome.h"

enum {
    TRANSCRIPT_BYTES_MAX = 256 << 20
};

struct transcript {
    struct buffer pending; /* append marked lines here */
    const char *path;
    int fd;
    int failure; /* the first errno */
    size_t written;
};

void transcript_open(struct transcript *transcript, const char *path);

/* Writes what is pending once there is enough of it. Takes NULL. */
void transcript_drain(struct transcript *transcript);

/* A transcript that could not be written makes the case JE. */
void transcript_close(struct transcript *transcript, struct outcome *outcome);

#endif
