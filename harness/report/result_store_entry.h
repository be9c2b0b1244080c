/* The inside of a store, for store.c and result_store_report.c. */
#ifndef FOGTRAP_REPORT_RESULT_STORE_ENTRY_H
#define FOGTRAP_REPORT_RESULT_STORE_ENTRY_H

#include "report/journal.h"
#include "report/result_store.h"

struct result_store_entry {
    uint64_t offset : 48; /* of its line in the journal */
    uint64_t present : 1;
    uint64_t verdict : 3;
    uint64_t score : 4;
    uint32_t group;
    float excess; /* its cost over the reference's, or with none its cost */
};

struct result_store {
    json_t *head;
    json_t *group_places; /* by name */
    struct journal journal;
    struct result_store_entry *entries;
    size_t places, count;
    struct buffer line;
};

/* The parts of a case's line, until the next call. */
bool result_store_read(const struct result_store *store, size_t place, struct span *moves,
                       struct span *item, struct error *error);

#endif
