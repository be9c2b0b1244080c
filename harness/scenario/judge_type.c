#include "scenario/judge_type.h"

#include "scenario/generator.h"
#include "scenario/input_files.h"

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
    static const char *const of_files[] = {"inputs", "digest", "answer_digest", NULL};
    static const char *const of_generator[] = {"input_digest", NULL};
    bool generated = json_object_get(written->value, "generator");
    if (!generated && !json_object_get(written->value, "inputs")) {
        field_complain(*written, "a case needs \"inputs\", or a \"generator\"");
        return NULL;
    }
    for (const char *const *key = generated ? of_files : of_generator; *key; key++) {
        if (json_object_get(written->value, *key)) {
            field_complain(field_key(written, *key), "a case with \"%s\" cannot have this too",
                           generated ? "generator" : "inputs");
            return NULL;
        }
    }
    return (generated ? generator_read : input_files_read)(written, scenario->directory);
}

const struct judge_type *judge_type_of(const struct scenario *scenario)
{
    static const struct judge_type types[] = {
        [JUDGE_BUILT_IN] = {1, refuse_judge, hash_nothing, read_built_in_recipe},
        [JUDGE_EXTERNAL] = {-1e100, read_external, judge_hash, read_external_recipes},
    };
    return &types[scenario->game->judge];
}
