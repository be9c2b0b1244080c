/* A worker is this executable, started afresh so that it is small: a solver inherits its parent's
 * peak of memory. It plays one job at a time until the queue closes. */
#ifndef FOGTRAP_POOL_WORKER_H
#define FOGTRAP_POOL_WORKER_H

#include "base/error.h"

/* The first argument of a worker; the second is its slot in the shared state, and the third its
 * parent. */
#define WORKER_ARGUMENT "--worker"

enum status worker_main(const char *slot, const char *parent, struct error *error);

#endif
