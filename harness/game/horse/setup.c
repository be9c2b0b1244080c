#include "game/horse/setup.h"

#include <string.h>

#include "base/json.h"
#include "game/horse/weights.h"

const char *const horse_case_keys[] = {"rows",      "cols",   "hedgehog", "horse", "max_moves",
                                       "max_calls", "policy", "script",   NULL};

bool horse_is_adversary(const json_t *recipe)
{
    return strcmp(json_text_at(recipe, "policy"), horse_vocabulary.policies[POLICY_ADVERSARY]) == 0;
}

bool horse_is_everywhere(const json_t *recipe)
{
    return json_is_string(json_object_get(recipe, "horse"));
}

static bool read_required(struct field field, int64_t least, int64_t most, int64_t *out)
{
    return field_required(field) && field_integer(field, least, most, out);
}

/* In the recipe a side is always a range. */
static bool read_side(const struct field *written, const char *key, json_t *recipe, int64_t *least)
{
    struct field side = field_key(written, key);
    int64_t most = 0;
    if (json_is_object(side.value)) {
        if (!field_object(side, (const char *const[]){"min", "max", NULL}, NULL) ||
            !read_required(field_key(&side, "min"), VALLEY_SIDE_MIN, VALLEY_SIDE_MAX, least) ||
            !read_required(field_key(&side, "max"), VALLEY_SIDE_MIN, VALLEY_SIDE_MAX, &most))
            return false;
        if (most < *least)
            return field_fail(side, "\"min\" (%d) is more than \"max\" (%d)", (int)*least,
                              (int)most);
    } else {
        if (!read_required(side, VALLEY_SIDE_MIN, VALLEY_SIDE_MAX, least))
            return false;
        most = *least;
    }
    json_put(recipe, key, json_pack("{sisi}", "min", (int)*least, "max", (int)most));
    return true;
}

static json_t *cell_to_json(struct point cell)
{
    return json_pack("{sisi}", "x", cell.x, "y", cell.y);
}

static bool read_cell(const struct field *written, const char *key, struct valley smallest,
                      json_t *recipe)
{
    struct field field = field_key(written, key);
    int64_t x = 0, y = 0;
    if (!field.value)
        return true;
    if (!field_object(field, (const char *const[]){"x", "y", NULL}, NULL) ||
        !read_required(field_key(&field, "x"), INT32_MIN, INT32_MAX, &x) ||
        !read_required(field_key(&field, "y"), INT32_MIN, INT32_MAX, &y))
        return false;
    struct point cell = {(int)x, (int)y};
    if (!valley_has(smallest, cell))
        return field_fail(field,
                          "(%d, %d) is outside the valley: x is the column, 1 to %d, and y is "
                          "the row, 1 to %d",
                          cell.x, cell.y, smallest.cols, smallest.rows);
    json_put(recipe, key, cell_to_json(cell));
    return true;
}

static bool read_horse(const struct field *written, struct valley smallest, json_t *recipe)
{
    static const char *const words[] = {"everywhere", NULL};
    struct field field = field_key(written, "horse");
    int word = 0;
    if (!json_is_string(field.value))
        return read_cell(written, "horse", smallest, recipe);
    if (!field_choice(field, words, &word))
        return false;
    json_put(recipe, "horse", json_string(words[word]));
    int rows = (int)json_integer_at(json_object_get(recipe, "rows"), "max");
    int cols = (int)json_integer_at(json_object_get(recipe, "cols"), "max");
    return rows * cols <= WEIGHTS_CELLS_MAX ||
           field_fail(field,
                      "\"everywhere\" takes a valley of at most %d cells, and %d x %d has %d; "
                      "make it smaller, or remove \"horse\" to draw one start",
                      WEIGHTS_CELLS_MAX, rows, cols, rows * cols);
}

static bool read_max_calls(struct field field, json_t *recipe)
{
    if (!field.value)
        return true;
    const char *word = json_string_value(field.value);
    if (word && (*word < '0' || *word > '9')) {
        int area;
        json_put(recipe, "max_calls", json_string("area"));
        return field_choice(field, (const char *const[]){"area", NULL}, &area);
    }
    int64_t max_calls = 0;
    if (!field_integer(field, 0, INT32_MAX, &max_calls))
        return false;
    json_put(recipe, "max_calls", json_integer(max_calls));
    return true;
}

bool horse_read_case(const struct field *written, json_t *recipe)
{
    int64_t rows = 0, cols = 0, max_moves = 10000;
    if (!read_side(written, "rows", recipe, &rows) || !read_side(written, "cols", recipe, &cols))
        return false;
    struct valley smallest = {(int)rows, (int)cols};
    if (!read_cell(written, "hedgehog", smallest, recipe) ||
        !read_horse(written, smallest, recipe) ||
        !field_integer(field_key(written, "max_moves"), 1, HORSE_MOVES_MAX, &max_moves) ||
        !read_max_calls(field_key(written, "max_calls"), recipe) ||
        !behaviour_read(written, &horse_vocabulary, recipe))
        return false;
    json_put(recipe, "max_moves", json_integer(max_moves));
    if (horse_is_adversary(recipe) && json_object_get(recipe, "horse"))
        return field_fail(field_key(written, "horse"),
                          "the adversary has no fixed cell; remove \"horse\" or change \"policy\"");
    return true;
}

struct valley horse_setup_valley(const json_t *setup)
{
    return (struct valley){(int)json_integer_at(setup, "rows"),
                           (int)json_integer_at(setup, "cols")};
}

struct point horse_setup_cell(const json_t *setup, const char *key)
{
    const json_t *cell = json_object_get(setup, key);
    return (struct point){(int)json_integer_at(cell, "x"), (int)json_integer_at(cell, "y")};
}

static int draw_side(const json_t *recipe, const char *key, struct random *random, json_t *setup)
{
    const json_t *range = json_object_get(recipe, key);
    int least = (int)json_integer_at(range, "min"), most = (int)json_integer_at(range, "max");
    int side = least + (int)random_below(random, most - least + 1);
    json_put(setup, key, json_integer(side));
    return side;
}

/* A given cell uses up its draws too, so that fixing the hedgehog does not move the horse. */
static void draw_cell(const json_t *recipe, const char *key, struct valley valley,
                      struct random *random, json_t *setup)
{
    struct point cell;
    cell.x = 1 + (int)random_below(random, valley.cols);
    cell.y = 1 + (int)random_below(random, valley.rows);
    json_t *given = json_object_get(recipe, key);
    json_put(setup, key, given ? json_incref(given) : cell_to_json(cell));
}

void horse_draw(const json_t *recipe, uint64_t seed, json_t *setup)
{
    struct random random = random_stream(seed, "horse setup");
    struct valley valley;
    valley.rows = draw_side(recipe, "rows", &random, setup);
    valley.cols = draw_side(recipe, "cols", &random, setup);
    draw_cell(recipe, "hedgehog", valley, &random, setup);
    if (!horse_is_adversary(recipe))
        draw_cell(recipe, "horse", valley, &random, setup);
    if (json_is_string(json_object_get(recipe, "max_calls")))
        json_put(setup, "max_calls", json_integer(valley.rows * valley.cols));
    json_object_update_missing(setup, (json_t *)recipe);
}
