/* The keys of a horse case: `read_case` and `draw` of struct game_type. */
#ifndef FOGTRAP_GAME_HORSE_SETUP_H
#define FOGTRAP_GAME_HORSE_SETUP_H

#include "base/field.h"
#include "game/horse/valley.h"

enum {
    VALLEY_SIDE_MIN = 2,
    VALLEY_SIDE_MAX = 1000,
    HORSE_MOVES_MAX = 5000000,
};

extern const char *const horse_case_keys[];

bool horse_read_case(const struct field *written, json_t *recipe);
void horse_draw(const json_t *recipe, uint64_t seed, json_t *setup);

/* Of a recipe or a setup. */
bool horse_is_adversary(const json_t *recipe);
bool horse_is_everywhere(const json_t *recipe);

struct valley horse_setup_valley(const json_t *setup);

/* The cell under `key` in a setup; (0, 0) if there is none. */
struct point horse_setup_cell(const json_t *setup, const char *key);

#endif
