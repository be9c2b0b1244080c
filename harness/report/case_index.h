/* A report's cases, found by id. Memory holds 32 bytes for each: hashes, and one number. */
#ifndef FOGTRAP_REPORT_CASE_INDEX_H
#define FOGTRAP_REPORT_CASE_INDEX_H

#include "report/report_reader.h"
#include "scenario/setup_key.h"

struct indexed_case {
    uint64_t id; /* a hash */
    struct setup_key setup;
    double value; /* or NAN */
    bool passed;
    bool marked; /* the caller's to set */
};

struct case_index {
    struct report_reader *reader; /* borrowed */
    struct indexed_case *cases;
    size_t count;
};

/* Sets the number to keep of a case, or fails. */
typedef bool case_valuer(void *context, const struct case_result *result, double *value,
                         struct error *error);

/* Fails on an id that is there twice. Free `cases` even then. */
bool case_index_read(struct case_index *index, struct report_reader *reader, case_valuer *value_of,
                     void *context, struct error *error);

/* NULL if it has no such case. */
struct indexed_case *case_index_find(const struct case_index *index, const char *id);

bool indexed_case_has_setup(const struct indexed_case *known, const json_t *setup);

/* For a message: reads the file again as far as that case. If that fails, the result is blank. */
const struct case_result *case_index_recall(const struct case_index *index,
                                            const struct indexed_case *known);

#endif
