/* The hedgehog who looks for a horse in the fog; docs/games.md has the rules. */
#ifndef FOGTRAP_GAME_HORSE_HORSE_H
#define FOGTRAP_GAME_HORSE_HORSE_H

#include "game/game.h"

extern const struct game_type horse_game;
extern const struct picture_type horse_picture;

#endif
