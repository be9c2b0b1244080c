/* What happens at the end of a run: it is recorded, and set against the earlier ones. */
#ifndef FOGTRAP_HISTORY_STANDING_H
#define FOGTRAP_HISTORY_STANDING_H

#include "report/result_store.h"
#include "view/document.h"

/* Records a finished store's report, and sets the lines to show. A run that was merged
 * `may_be_known`. On failure the database is as it was. Free the document's arena even then. */
bool standing_record(struct document *document, struct result_store *store, bool may_be_known,
                     struct error *error);

#endif
