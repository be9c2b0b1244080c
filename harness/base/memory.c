#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static void *checked(void *block)
{
    if (!block) {
        fputs("fogtrap: out of memory\n", stderr);
        _Exit(STATUS_HARNESS);
    }
    return block;
}

void *must_malloc(size_t size)
{
    return checked(malloc(size ? size : 1));
}

void *must_calloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *must_realloc(void *block, size_t count, size_t size)
{
    return checked(reallocarray(block, count ? count : 1, size));
}

char *must_strdup(const char *text)
{
    return checked(strdup(text));
}
