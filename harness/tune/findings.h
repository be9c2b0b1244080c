/* What a tuner has found, finished or not. */
#ifndef FOGTRAP_TUNE_FINDINGS_H
#define FOGTRAP_TUNE_FINDINGS_H

#include "report/tuning.h"
#include "tune/tuner.h"

/* It lives in the tuner's arena, as `notes` must; it adds its own to them. */
struct tuning findings_of(struct tuner *tuner, struct texts notes);

#endif
