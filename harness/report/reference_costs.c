#include "report/reference_costs.h"

#include <math.h>

#include "base/json.h"
#include "base/memory.h"
#include "report/case_index.h"

static bool take_cost(void *context, const struct case_result *result, double *cost,
                      struct error *error)
{
    (void)error;
    uint64_t *hash = context;
    *cost = result->cost;
    json_t *id = json_string(result->id), *number = isnan(*cost) ? json_null() : json_number(*cost);
    *hash = json_hash(json_hash(*hash, id), number);
    json_decref(id);
    json_decref(number);
    return true;
}

static bool look_up(const struct case_index *index, const struct scenario_case *item, double *cost,
                    uint64_t *digest, struct error *error)
{
    const char *name = index->reader->name;
    const struct indexed_case *known = case_index_find(index, item->id);
    if (!known)
        return fail_input(error, "%s: it has no case \"%s\", so it gives no reference cost for it",
                          name, item->id);
    if (!indexed_case_has_setup(known, item->setup))
        return fail_input(
            error, "%s: its case \"%s\" is another game; make it from the same scenario and seed",
            name, item->id);
    *cost = known->value;
    *digest = known->setup.digest;
    return known->passed ||
           fail_input(error, "%s: its case \"%s\" failed, so it gives no reference cost", name,
                      item->id);
}

bool reference_costs_read(struct reference_costs *costs, struct report_reader *reader,
                          const struct scenario *scenario, const struct selection *selection,
                          struct error *error)
{
    *costs =
        (struct reference_costs){must_calloc(selection->count, sizeof *costs->by_place),
                                 must_calloc(selection->count, sizeof *costs->digests), HASH_START};
    struct case_index index;
    bool fine = case_index_read(&index, reader, take_cost, &costs->hash, error);
    for (size_t place = 0; fine && place < selection->count; place++) {
        struct scenario_case item = scenario_case_at(scenario, selection->indices[place]);
        costs->by_place[place] = NAN;
        fine = !isnan(item.reference_cost) ||
               look_up(&index, &item, &costs->by_place[place], &costs->digests[place], error);
        scenario_case_free(&item);
    }
    free(index.cases);
    return fine;
}
