/* Allocation that never returns NULL: out of memory, the program says so and exits with 3. */
#ifndef FOGTRAP_BASE_MEMORY_H
#define FOGTRAP_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *must_malloc(size_t size);
void *must_calloc(size_t count, size_t size);
void *must_realloc(void *block, size_t count, size_t size);
char *must_strdup(const char *text);

#endif
