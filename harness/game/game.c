#include "game/game.h"

#include <stdlib.h>
#include <string.h>

#include "game/cat/cat.h"
#include "game/horse/horse.h"

const struct game_type *const game_types[] = {&cat_game, &horse_game, NULL};

const struct game_type *game_type_named(const char *name)
{
    const struct game_type *const *type = game_types;
    while (*type && strcmp((*type)->name, name) != 0)
        type++;
    return *type;
}

void game_free(struct game *game)
{
    if (!game)
        return;
    if (game->type->release)
        game->type->release(game);
    buffer_free(&game->message);
    buffer_free(&game->moves);
    free(game);
}
