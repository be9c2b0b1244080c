#include "game/behaviour.h"

#include <string.h>

#include "base/json.h"
#include "base/memory.h"

static bool read_script(const struct field *script, const char *const *words, json_t *recipe)
{
    if (!field_list(*script))
        return false;
    size_t size = json_array_size(script->value);
    if (size > SCRIPT_WORDS_MAX)
        return field_fail(*script, "%zu words are more than the limit of %d; a script repeats",
                          size, SCRIPT_WORDS_MAX);
    json_t *spelled = json_array();
    json_put(recipe, "script", spelled);
    for (size_t i = 0; i < size; i++) {
        int word = 0;
        if (!field_choice(field_item(script, i), words, &word))
            return false;
        json_array_append_new(spelled, json_string(words[word]));
    }
    return true;
}

bool behaviour_read(const struct field *written, const struct vocabulary *vocabulary,
                    json_t *recipe)
{
    struct field policy = field_key(written, "policy"), script = field_key(written, "script");
    if (policy.value && script.value)
        return field_fail(*written, "give \"policy\" or \"script\", not both");
    if (script.value)
        return read_script(&script, vocabulary->script_words, recipe);
    int chosen = 0;
    if (!field_choice(policy, vocabulary->policies, &chosen))
        return false;
    json_put(recipe, "policy", json_string(vocabulary->policies[chosen]));
    return true;
}

static int place_of(const json_t *word, const char *const *words)
{
    for (int i = 0; json_is_string(word) && words[i]; i++) {
        if (strcmp(words[i], json_string_value(word)) == 0)
            return i;
    }
    return -1;
}

struct behaviour behaviour_of(const json_t *setup, const struct vocabulary *vocabulary)
{
    const json_t *script = json_object_get(setup, "script");
    struct behaviour behaviour = {
        .policy = place_of(json_object_get(setup, "policy"), vocabulary->policies),
        .script = must_malloc(json_array_size(script)),
        .script_size = json_array_size(script),
    };
    for (size_t i = 0; i < behaviour.script_size; i++)
        behaviour.script[i] = place_of(json_array_get(script, i), vocabulary->script_words);
    return behaviour;
}

int behaviour_next_word(struct behaviour *behaviour)
{
    int word = behaviour->script[behaviour->script_at++];
    if (behaviour->script_at == behaviour->script_size)
        behaviour->script_at = 0;
    return word;
}
