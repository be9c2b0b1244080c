/* What reading a scenario leaves to its kind of judge. */
#ifndef FOGTRAP_SCENARIO_JUDGE_TYPE_H
#define FOGTRAP_SCENARIO_JUDGE_TYPE_H

#include "scenario/scenario.h"

struct judge_type {
    double least_reference_cost;

    /* Reads the `judge` key, which may be absent, into the scenario. */
    bool (*read)(struct field written, struct scenario *scenario);

    /* Adds what decides the games to a scenario's digest. */
    uint64_t (*hash)(uint64_t hash, const struct judge *judge);

    /* What one item of `cases` stands for, as a new array of {"recipe": ..., "stem": ...}. A stem,
     * if there is one, ends the id. NULL on failure. */
    json_t *(*read_recipes)(const struct field *written, const struct scenario *scenario);
};

const struct judge_type *judge_type_of(const struct scenario *scenario);

#endif
