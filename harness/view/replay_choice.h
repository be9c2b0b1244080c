/* Which case of a report to show, and where its moves come from. */
#ifndef FOGTRAP_VIEW_REPLAY_CHOICE_H
#define FOGTRAP_VIEW_REPLAY_CHOICE_H

#include "report/report_reader.h"
#include "view/replay_frame.h"

struct replay_request {
    const char *pattern;     /* an id or a glob; NULL for every case */
    const char *transcripts; /* a directory, or NULL */
};

/* Of the cases that match: the first failure, else the lowest score. */
bool replay_choose(struct replay_view *view, struct report_reader *reader,
                   const struct replay_request *request, struct error *error);

#endif
