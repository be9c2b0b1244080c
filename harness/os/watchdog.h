/* Work done in a child process that has a stage. Whichever of the two processes is killed, the
 * other ends the programs that the work had started. */
#ifndef FOGTRAP_OS_WATCHDOG_H
#define FOGTRAP_OS_WATCHDOG_H

#include "os/supervisor.h"

typedef enum status keeper_work(struct stage *stage, void *context, struct error *error);

/* Returns the work's status, with its error if it set one. SIGINT, SIGTERM and SIGHUP dismiss the
 * stage; they stay blocked afterwards. */
enum status keeper_run(keeper_work *work, void *context, struct error *error);

#endif
