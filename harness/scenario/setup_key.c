#include "scenario/setup_key.h"

#include "base/json.h"
#include "base/random.h"

struct setup_key setup_key_of(const json_t *setup)
{
    const char *name = json_object_get(setup, "generator") ? "input_digest" : "answer_digest";
    if (!json_object_get(setup, name))
        return (struct setup_key){json_hash(HASH_START, setup), 0};
    json_t *rest = json_copy((json_t *)setup);
    json_object_del(rest, name);
    struct setup_key key = {json_hash(HASH_START, rest),
                            strtoull(json_text_at(setup, name), NULL, 16)};
    json_decref(rest);
    return key;
}

bool setup_keys_agree(struct setup_key one, struct setup_key other)
{
    return one.rest == other.rest && (!one.digest || !other.digest || one.digest == other.digest);
}
