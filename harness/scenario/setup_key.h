/* What makes two setups the same case. */
#ifndef FOGTRAP_SCENARIO_SETUP_KEY_H
#define FOGTRAP_SCENARIO_SETUP_KEY_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

struct setup_key {
    uint64_t rest;
    /* `input_digest` or `answer_digest`, or 0. A case that has yet to be played lacks the first,
     * and a report of an older fogtrap the second. */
    uint64_t digest;
};

struct setup_key setup_key_of(const json_t *setup);

/* A digest that only one of them has is no difference. */
bool setup_keys_agree(struct setup_key one, struct setup_key other);

#endif
