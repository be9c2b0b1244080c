/* Stepping through a replay with the keys. */
#ifndef FOGTRAP_VIEW_REPLAY_VIEWER_H
#define FOGTRAP_VIEW_REPLAY_VIEWER_H

#include "view/replay_frame.h"

/* Whether standard output is a terminal whose keys this process may read. */
bool viewer_is_possible(void);

/* From the replay's present step, until the user quits. */
enum status viewer_run(struct replay_view *view, struct error *error);

#endif
