/* Trapping a cat on a hexagon; docs/games.md has the rules. */
#ifndef FOGTRAP_GAME_CAT_CAT_H
#define FOGTRAP_GAME_CAT_CAT_H

#include "game/cat/board.h"
#include "game/game.h"

enum {
    CAT_GAMES_MAX = 10000,
    CAT_BLOCKS_MAX = 1000000,
    CAT_PACKED_SIZE = 2,
};

extern const struct game_type cat_game;
extern const struct picture_type cat_picture;

/* The cell that a move in `struct game.moves` blocks. */
struct hex cat_unpack_block(const char *packed);

#endif
