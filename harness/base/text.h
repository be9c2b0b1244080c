/* Bytes from solvers and users, made fit to show. Needs the C.UTF-8 locale that main() sets. */
#ifndef FOGTRAP_BASE_TEXT_H
#define FOGTRAP_BASE_TEXT_H

#include <jansson.h>

#include "base/buffer.h"

/* Appends valid UTF-8 that cannot steer a terminal: each byte of a control character, a
 * direction override or a broken sequence becomes \xNN. A tab becomes a space. */
void text_add_clean(struct buffer *out, struct span bytes);
bool text_is_clean(const char *text);

/* As text_add_clean, of the first `most` bytes, with "..." if there are more. */
void text_add_excerpt(struct buffer *out, struct span bytes, size_t most);

/* Appends a word so that a shell reads it back unchanged. What it appends is clean. */
void text_add_shell_word(struct buffer *out, const char *word);

/* Appends a pattern that matches just this text. */
void text_add_glob_literal(struct buffer *out, const char *text);

/* A new JSON string of the cleaned bytes; never NULL. */
json_t *text_to_json(struct span bytes);

/* The terminal columns that clean text takes. */
int text_width(const char *text);

/* The name in a NULL-ended list that `typed` is probably a slip for, or NULL. */
const char *text_nearest(const char *typed, const char *const *names);

/* Appends ` (did you mean "x"?)` or, where nothing is near, ` (known: x, y)`. */
void text_add_suggestion(struct buffer *out, const char *typed, const char *const *names);

#endif
