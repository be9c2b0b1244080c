/* What the tests of the games share: cmocka, and a game started from the text of a case. */
#ifndef FOGTRAP_TESTS_UNIT_PLAYING_H
#define FOGTRAP_TESTS_UNIT_PLAYING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/json.h"
#include "base/memory.h"
#include "game/game.h"

struct table {
    json_t *setup;
    struct game *game;
    struct buffer reply; /* the opening, then the answer to the last line */
};

static inline json_t *setup_of(const char *game, const char *written, int seed)
{
    const struct game_type *type = game_type_named(game);
    struct error error;
    json_t *value = json_loads(written, 0, NULL), *recipe = json_object(), *setup = json_object();
    assert_non_null(value);
    struct field root = field_root(value, "case", &error);
    if (!type->read_case(&root, recipe))
        fail_msg("%s", error.text);
    json_put(setup, "seed", json_integer(seed));
    type->draw(recipe, seed, setup);
    json_decref(value);
    json_decref(recipe);
    return setup;
}

PRINTF_LIKE(3)
static inline struct table table_open(const char *game, int seed, const char *format, ...)
{
    char written[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written, sizeof written, format, arguments);
    va_end(arguments);
    struct table table = {.setup = setup_of(game, written, seed)};
    table.game = game_type_named(game)->start(table.setup, &table.reply);
    return table;
}

/* Returns the judge's answer. */
PRINTF_LIKE(2) static inline const char *table_send(struct table *table, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert_int_equal(table->game->status, GAME_GOES_ON);
    buffer_truncate(&table->reply, 0);
    table->game->type->play(table->game, span_of(line), &table->reply);
    return buffer_text(&table->reply);
}

static inline void table_close(struct table *table)
{
    json_decref(table->setup);
    game_free(table->game);
    buffer_free(&table->reply);
}

/* The tests' own generator, so that their choices are independent of the judge's. */
static inline int roll(int sides)
{
    static unsigned short state[3] = {1, 2, 3};
    return (int)(erand48(state) * sides);
}

/* Within five standard deviations of a fair share. */
static inline void assert_share(int count, int total, double chance)
{
    double expected = total * chance;
    if (expected < 50 || fabs(count - expected) > 5 * sqrt(expected * (1 - chance)))
        fail_msg("%d of %d, where about %.0f were expected", count, total, expected);
}

#endif
