#include "report/identity.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

/* A cause comes before its effects: another seed or --repeat changes the scenario's digest too. */
static const struct {
    const char *part, *key;
    const char *plural; /* "the shards are of different ..." */
    const char
        *name; /* in an identity, and so frozen by journals; NULL if a resumed run may change it */
} facts[] = {
    {"scenario", "game", "scenarios", NULL},
    {"scenario", "name", "scenarios", NULL},
    {"scenario", "seed", "seeds", NULL},
    {"run", "repeat", "--repeat options", NULL},
    {"run", "cpu_ms", "--cpu-ms options", NULL},
    {"scenario", "digest", "scenarios", "scenario or its seed"},
    {"solver", "command", "solvers", "solver's command"},
    {"solver", "name", "solver names", NULL},
    {"run", "solver_digest", "builds of the solver", "solver's program"},
    {"reference", "command", "references", NULL},
    {"reference", "name", "references", NULL},
    {"run", "reference_digest", "references", "reference's program"},
    {"run", "judge_digest", "builds of the judge", "judge's program"},
    {"run", "cases", "--case options", NULL},
    {"run", "matched", "--case options", NULL},
    {"run", "fail_fast", "--fail-fast options", NULL},
    {"run", "version", "versions of fogtrap", NULL},
};

static json_t *fact_at(const json_t *head, size_t i)
{
    json_t *value = json_object_get(json_object_get(head, facts[i].part), facts[i].key);
    return value ? value : json_null();
}

json_t *identity_of(const struct report *report, const struct selection *selection)
{
    json_t *head = record_to_json(report_members, report), *identity = json_object();
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (facts[i].name)
            json_object_set(identity, facts[i].name, fact_at(head, i));
    }
    json_decref(head);
    struct span indices = {(const char *)selection->indices,
                           selection->count * sizeof *selection->indices};
    json_put(identity, "choice of cases",
             json_string(digest_of(hash_add(HASH_START, indices)).text));
    return identity;
}

static const char *quote(const json_t *value, struct arena *arena)
{
    struct buffer text = {0}, shown = {0};
    json_add_compact(&text, value);
    text_add_excerpt(&shown, span_of(arena_take(arena, &text)), 200);
    return arena_take(arena, &shown);
}

bool identity_check_shards(const struct report *one, const char *one_name,
                           const struct report *other, const char *other_name, struct error *error)
{
    struct arena arena = {0};
    const json_t *ours = arena_keep(&arena, record_to_json(report_members, one));
    const json_t *theirs = arena_keep(&arena, record_to_json(report_members, other));
    bool same = true;
    for (size_t i = 0; same && i < COUNT_OF(facts); i++)
        same = json_equal(fact_at(ours, i), fact_at(theirs, i)) ||
               fail_input(error, "the shards are of different %s: %s.%s is %s in %s but %s in %s",
                          facts[i].plural, facts[i].part, facts[i].key,
                          quote(fact_at(ours, i), &arena), one_name,
                          quote(fact_at(theirs, i), &arena), other_name);
    arena_free(&arena);
    return same;
}
