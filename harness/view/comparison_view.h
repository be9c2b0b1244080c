/* What `compare`, `gate` or `race` found, for people. */
#ifndef FOGTRAP_VIEW_COMPARISON_VIEW_H
#define FOGTRAP_VIEW_COMPARISON_VIEW_H

#include "report/comparison.h"
#include "view/document.h"

struct document comparison_view(const struct comparison *comparison);

#endif
