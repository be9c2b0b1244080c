/* The cases for the search, and others for the confirmation, which the search never sees.
 *
 * A family with a `count` gives fresh cases without end: those that --repeat would add. The
 * scenario's own are left alone, so that a later run is a fair test too. Other cases are fixed, and
 * a third of those are held back. So are whole input files, even with a `count`, if there are
 * enough: another seed does not make a file new. */
#ifndef FOGTRAP_TUNE_CASE_SUPPLY_H
#define FOGTRAP_TUNE_CASE_SUPPLY_H

#include "scenario/selection.h"

/* Goes round its cases again and again, with fresh ones wherever it can. */
struct case_stream {
    const struct scenario *scenario;
    struct selection first, later; /* the cases of the first pass, and of each other */
    int64_t first_repeat;          /* the two streams take turns at the repeats */
};

struct case_supply {
    struct case_stream search, confirmation;
    size_t held_back;   /* fixed cases */
    bool shares_inputs; /* the two have different seeds, but an input in common */
};

/* Fails if too few cases could be kept from the search. Free it even then. */
bool case_supply_open(struct case_supply *supply, const struct scenario *scenario,
                      const struct selection *selection, struct error *error);

/* How many different cases it has; SIZE_MAX for no end. */
size_t case_stream_size(const struct case_stream *stream);

struct scenario_case case_stream_at(const struct case_stream *stream, size_t number);

void case_supply_free(struct case_supply *supply);

#endif
