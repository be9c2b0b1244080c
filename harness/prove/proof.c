#include "prove/proof.h"

#include "base/json.h"
#include "base/text.h"
#include "report/report.h"

enum {
    SOLVER_SEED = 1, /* not 0, on which some generators stall */
};

json_t *claim_case(const struct claim *claim, json_t *script)
{
    json_t *item = json_pack("{sisIsi}", "games", 1, "max_blocks", (json_int_t)claim->max_blocks,
                             "solver_seed", SOLVER_SEED);
    json_put(item, script ? "script" : "policy", script ? script : json_string("random"));
    return item;
}

json_t *claim_scenario(const struct claim *claim, json_t *script)
{
    json_t *scenario = json_pack("{siss}", "version", 1, "game", "cat");
    if (claim->cpu_ms)
        json_put(scenario, "limits", json_pack("{sI}", "cpu_ms", (json_int_t)claim->cpu_ms));
    json_put(scenario, "groups",
             json_pack("[{sssis[o]}]", "name", "counterexample", "points", 100, "cases",
                       claim_case(claim, script)));
    return scenario;
}

const char *proof_outcome(const struct proof *proof)
{
    if (proof->result == PROOF_PROVED)
        return "proved";
    return proof->result == PROOF_REFUTED ? "refuted" : "undecided";
}

static const char *reason_of(const struct proof *proof)
{
    if (proof->result == PROOF_CAP_MET)
        return "max-games";
    return proof->result == PROOF_NOT_REPEATABLE ? "not-repeatable" : reason_name(proof->loss);
}

json_t *proof_to_json(const struct proof *proof, const struct claim *claim)
{
    json_t *json = json_pack("{siss}", "version", FORMAT_VERSION, "kind", "proof");
    struct arena arena = {0};
    struct program solver = program_of(claim->solver, NULL, &arena);
    json_put(json, "solver", record_to_json(program_members, &solver));
    arena_free(&arena);
    json_put(json, "max_blocks", json_integer(claim->max_blocks));
    json_put(json, "outcome", json_string(proof_outcome(proof)));
    json_put(json, "reason", json_pack("s?", reason_of(proof)));
    json_put(json, "message", text_to_json(buffer_span(&proof->message)));
    json_put(json, "games", json_integer((json_int_t)proof->games));
    json_put(json, "worst_blocks",
             proof->worst_blocks ? json_integer(proof->worst_blocks) : json_null());
    json_put(json, "covered", json_number(proof->covered));
    json_put(json, "counterexample",
             proof->script ? claim_scenario(claim, json_incref(proof->script)) : json_null());
    json_object_set(json, "dialogue", proof->dialogue);
    return json;
}

void proof_free(struct proof *proof)
{
    json_decref(proof->dialogue);
    json_decref(proof->script);
    buffer_free(&proof->message);
}
