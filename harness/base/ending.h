/* What a program may use, and how it ended. */
#ifndef FOGTRAP_BASE_ENDING_H
#define FOGTRAP_BASE_ENDING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/verdict.h"

enum {
    MEMORY_MB_DEFAULT = 512
};

struct limits {
    int64_t cpu_ms, wall_ms, memory_mb;
};

struct usage {
    int64_t cpu_us, wall_us, peak_rss_kb;
    int64_t runnable_us; /* on a CPU, or waiting for one that its own match was not using */
};

struct ending {
    struct usage usage;
    enum reason stopped_for; /* REASON_IDLE or REASON_WALL; the usage shows the other limits */
    bool awaited_input;      /* when stopped for REASON_WALL, it seemed to wait for a line */
    bool killed;             /* by the harness, so the signal says nothing about the program */
    int signal;              /* 0 if it exited */
    int exit_code;

    /* What the machine may have had to do with it. */
    bool was_hidden; /* /proc did not show what it last waited for */
    bool is_java;
    int64_t stack_cap_kb; /* its stack, if a hard limit kept that below the memory limit; else 0 */
};

#endif
