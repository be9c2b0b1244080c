/* A built-in game from the judge's side: the solver's bytes and its ending go in, an outcome
 * comes out. The outcome does not depend on how the bytes were split up. */
#ifndef FOGTRAP_MATCH_REFEREE_H
#define FOGTRAP_MATCH_REFEREE_H

#include "match/outcome.h"

enum {
    LINE_SIZE_MAX = 65536
};

struct referee {
    struct game *game;
    struct outcome *outcome;
    struct buffer replies;     /* for the solver; the caller takes from it */
    struct buffer *transcript; /* every line, marked < or >; the caller's, or NULL */
    struct buffer recent;      /* the last of those lines */
    struct buffer unfinished;  /* a line whose end has not come yet */
};

void referee_start(struct referee *referee, const struct game_type *type, const json_t *setup,
                   struct buffer *transcript, struct outcome *outcome);

void referee_hear(struct referee *referee, struct span bytes);

/* Whether the case has failed, so that no more bytes can matter. */
bool referee_has_ruled(const struct referee *referee);

/* After the last bytes: completes the outcome and frees the referee. */
void referee_conclude(struct referee *referee, const struct ending *ending,
                      const struct limits *limits);

#endif
