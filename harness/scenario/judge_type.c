#include "scenario/judge_type.h"

static bool refuse_judge(struct field written, struct scenario *scenario)
{
    (void)scenario;
    return !written.value || field_fail(written, "a judge needs \"game\": \"external\"");
}

static uint64_t hash_nothing(uint64_t hash, const struct judge *judge)
{
    (void)judge;
    return hash;
}

static json_t *read_built_in_recipe(const struct field *written, const struct scenario *scenario)
{
    json_t *recipe = json_object(), *recipes = json_pack("[{so}]", "recipe", recipe);
    if (scenario->game->read_case(written, recipe))
        return recipes;
    json_decref(recipes);
    return NULL;
}

static bool read_external(struct field written, struct scenario *scenario)
{
    return judge_read(written, scenario->directory, &scenario->limits, &scenario->judge);
}

static json_t *read_external_recipes(const struct field *written, const struct scenario *scenario)
{
    return judge_read_inputs(written, scenario->directory);
}

const struct judge_type *judge_type_of(const struct scenario *scenario)
{
    static const struct judge_type types[] = {
        [JUDGE_BUILT_IN] = {1, refuse_judge, hash_nothing, read_built_in_recipe},
        [JUDGE_EXTERNAL] = {-1e100, read_external, judge_hash, read_external_recipes},
    };
    return &types[scenario->game->judge];
}
