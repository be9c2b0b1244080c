/* An opponent's `policy` or `script`, the pair of case keys that every game has. */
#ifndef FOGTRAP_GAME_BEHAVIOUR_H
#define FOGTRAP_GAME_BEHAVIOUR_H

#include "base/field.h"

enum {
    SCRIPT_WORDS_MAX = 20000
};

/* NULL-ended lists. The first policy is the default. */
struct vocabulary {
    const char *const *policies;
    const char *const *script_words;
};

struct behaviour {
    int policy;      /* its place in the vocabulary; -1 with a script */
    uint8_t *script; /* places in the vocabulary; the owner frees it */
    size_t script_size;
    size_t script_at;
};

/* Checks the keys and adds the one that applies to `recipe`, spelled as in the vocabulary. */
bool behaviour_read(const struct field *written, const struct vocabulary *vocabulary,
                    json_t *recipe);

struct behaviour behaviour_of(const json_t *setup, const struct vocabulary *vocabulary);

/* The script's next word; it repeats. */
int behaviour_next_word(struct behaviour *behaviour);

#endif
