/* Reading a solver's line, and losing by it. */
#ifndef FOGTRAP_GAME_LINE_H
#define FOGTRAP_GAME_LINE_H

#include "game/game.h"

/* Drops the spaces, tabs and carriage returns at both ends. */
struct span line_trim(struct span line);

/* Whether the line is `keyword` (unless NULL) and then exactly `count` whole numbers. A number
 * too big for any game is held at ±1,000,000,000, so it is out of range and never wraps. */
bool line_read(struct span line, const char *keyword, int *numbers, size_t count);

/* Appends the start of the line in quotes, fit to show. */
void line_add_quoted(struct buffer *out, struct span line);

/* Ends the game. The message is the quoted line, if there is one, and then the format. */
PRINTF_LIKE(4)
void game_lose(struct game *game, enum reason reason, struct span line, const char *format, ...);

#endif
