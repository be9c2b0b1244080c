/* A tuning, as every view shows it. */
#ifndef FOGTRAP_VIEW_TUNING_VIEW_H
#define FOGTRAP_VIEW_TUNING_VIEW_H

#include "report/tuning.h"
#include "view/document.h"

struct document tuning_view(const struct tuning *tuning);

/* "depth=3 mode=fast". */
void tuning_add_values(struct buffer *out, json_t *parameters);

#endif
