/* A fuzz target has libFuzzer's entry point, and aborts when an invariant breaks. */
#ifndef FOGTRAP_TESTS_FUZZ_TARGET_H
#define FOGTRAP_TESTS_FUZZ_TARGET_H

#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"

#define INSIST(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Also sets the locale that the program's main() would. */
static inline struct span fuzz_input(const uint8_t *data, size_t size)
{
    static bool ready;
    ready = ready || setlocale(LC_CTYPE, "C.UTF-8");
    return (struct span){(const char *)data, size};
}

#endif
