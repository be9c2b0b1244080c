/* Names, numbered from 0 in the order in which they first came. */
#ifndef FOGTRAP_BASE_NAMES_H
#define FOGTRAP_BASE_NAMES_H

#include <stdint.h>

#include "base/arena.h"

/* Zeroed, it has none. */
struct name_table {
    struct texts names;
    json_t *numbers;
};

/* Adds a clean copy of the name, unless it has it. */
uint32_t name_table_number(struct name_table *table, const char *name, struct arena *arena);

#endif
