/* What a program may use, and how it ended. */
#ifndef FOGTRAP_BASE_ENDING_H
#define FOGTRAP_BASE_ENDING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/verdict.h"

struct limits {
    int64_t cpu_ms, wall_ms, memory_mb;
};

struct usage {
    int64_t cpu_us, wall_us, peak_rss_kb;
};

struct ending {
    struct usage usage;
    enum reason stopped_for; /* REASON_IDLE or REASON_WALL; the usage shows the other limits */
    bool awaited_input;      /* when stopped for REASON_WALL, it seemed to wait for a line */
    bool killed;             /* by the harness, so the signal says nothing about the program */
    int signal;              /* 0 if it exited */
    int exit_code;
};

#endif
