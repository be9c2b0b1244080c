/* Whether a solver was kept from the CPU. Its limits leave that time out, but a solver that
 * watches the clock does less in it. */
#ifndef FOGTRAP_REPORT_CPU_WAIT_H
#define FOGTRAP_REPORT_CPU_WAIT_H

#include "report/case_result.h"

/* Starts zeroed. */
struct cpu_wait {
    int64_t cases, starved;
    double cpu_ms, wait_ms; /* of the starved cases */
};

void cpu_wait_add(struct cpu_wait *tally, const struct case_result *result);

/* Adds a warning if it matters, in place of any that a part of the run had. */
void cpu_wait_warn(const struct cpu_wait *tally, struct texts *warnings, struct arena *arena);

#endif
