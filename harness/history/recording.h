/* Adding runs to the database and removing them. Call steps_update afterwards. */
#ifndef FOGTRAP_HISTORY_RECORDING_H
#define FOGTRAP_HISTORY_RECORDING_H

#include "history/database.h"
#include "report/report_reader.h"

struct recorded {
    int64_t number;
    bool was_known; /* so nothing was added */
};

/* Takes a report of which no case has been read. One that `may_be_known` is looked for first. */
struct recorded recording_add(struct database *database, struct report_reader *reader,
                              bool may_be_known);

void recording_remove(struct database *database, const int64_t *numbers, size_t count);

#endif
