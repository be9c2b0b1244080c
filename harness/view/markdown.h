/* A document for a pull request or a CI page. Long tables and texts are cut, since those have
 * limits. */
#ifndef FOGTRAP_VIEW_MARKDOWN_H
#define FOGTRAP_VIEW_MARKDOWN_H

#include "view/document.h"

void markdown_write(FILE *out, const struct document *document);

#endif
