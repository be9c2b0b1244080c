/* J for each selected case, from an earlier report. */
#ifndef FOGTRAP_REPORT_REFERENCE_COSTS_H
#define FOGTRAP_REPORT_REFERENCE_COSTS_H

#include "report/report_reader.h"

struct reference_costs {
    double *by_place;  /* NAN where none is needed or the judge gave none; the caller frees it */
    uint64_t *digests; /* by place: see struct setup_key. The caller frees it */
    uint64_t hash;     /* of all the report's costs, so the same in every shard */
};

/* Fails unless the report passed every selected case that has no fixed J, with the same setup. */
bool reference_costs_read(struct reference_costs *costs, struct report_reader *reader,
                          const struct scenario *scenario, const struct selection *selection,
                          struct error *error);

#endif
