/* Users' text in Markdown. Backslashes would not do: GitHub and GitLab find @mentions, #references
 * and links in escaped text too. Only code is left alone, so whatever could act goes into code. */
#ifndef FOGTRAP_VIEW_MARKDOWN_TEXT_H
#define FOGTRAP_VIEW_MARKDOWN_TEXT_H

#include "base/buffer.h"

/* A name in a table's cell, as a code span, cut if it is long. */
void markdown_add_name(struct buffer *out, const char *name);

/* A sentence: plain words and numbers as they are, any other word as code. */
void markdown_add_prose(struct buffer *out, const char *text, bool in_table);

/* A fenced block of clean lines, each with its line end. It ends without one. */
void markdown_add_block(struct buffer *out, struct span lines);

#endif
