/* Text for people. */
#ifndef FOGTRAP_VIEW_TERMINAL_H
#define FOGTRAP_VIEW_TERMINAL_H

#include <stdio.h>

#include "base/buffer.h"

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
};

/* Whether it is a terminal that can move its cursor. */
bool terminal_is_live(FILE *out);

/* Prints with every control character escaped, but for newlines that end the format. Styles show
 * only on a terminal, and not under NO_COLOR. */
PRINTF_LIKE(3) void say(FILE *out, enum style style, const char *format, ...);

/* Prints `text`, cleaned, and spaces up to `width` columns. */
void say_padded(FILE *out, enum style style, const char *text, int width);

/* Where the table goes: standard error when `-o` takes standard output. Takes NULL. */
FILE *terminal_beside(const char *output_path);

#endif
