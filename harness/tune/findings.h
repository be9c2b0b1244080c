/* What a tuner has found, finished or not. */
#ifndef FOGTRAP_TUNE_FINDINGS_H
#define FOGTRAP_TUNE_FINDINGS_H

#include "report/tuning.h"
#include "tune/tuner.h"

/* It lives in the tuner's arena, and has no notes. */
struct tuning findings_of(struct tuner *tuner);

#endif
