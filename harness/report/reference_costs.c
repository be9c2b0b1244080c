#include "report/reference_costs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "report/report_reader.h"

/* What is kept of each of the report's cases. */
struct known {
    uint64_t id_hash;
    uint32_t setup_hash;
    bool passed;
    double cost;
};

static int by_id(const void *left, const void *right)
{
    uint64_t a = ((const struct known *)left)->id_hash, b = ((const struct known *)right)->id_hash;
    return (a > b) - (a < b);
}

static bool read_known(struct report_reader *reader, struct buffer *all, uint64_t *hash,
                       struct error *error)
{
    for (json_t *item; report_next(reader, &item, error);) {
        if (!item)
            return true;
        const json_t *cost = json_object_get(item, "cost");
        struct known known = {
            .id_hash = hash_add(HASH_START, span_of(json_text_at(item, "id"))),
            .setup_hash = (uint32_t)json_hash(HASH_START, json_object_get(item, "setup")),
            .passed = strcmp(json_text_at(item, "verdict"), "AC") == 0,
            .cost = json_is_number(cost) ? json_number_value(cost) : NAN,
        };
        buffer_add(all, (struct span){(char *)&known, sizeof known});
        *hash = json_hash(json_hash(*hash, json_object_get(item, "id")), cost);
    }
    return false;
}

static bool look_up(const char *path, struct span all, const struct scenario_case *item,
                    double *cost, struct error *error)
{
    struct known key = {.id_hash = hash_add(HASH_START, span_of(item->id))};
    const struct known *known = bsearch(&key, all.data, all.size / sizeof key, sizeof key, by_id);
    if (!known)
        return fail_input(error, "%s: it has no case \"%s\", so it gives no reference cost for it",
                          path, item->id);
    if (known->setup_hash != (uint32_t)json_hash(HASH_START, item->setup))
        return fail_input(error,
                          "%s: its case \"%s\" is another game; make it from the same "
                          "scenario and seed",
                          path, item->id);
    *cost = known->cost;
    return known->passed ||
           fail_input(error, "%s: its case \"%s\" failed, so it gives no reference cost", path,
                      item->id);
}

bool reference_costs_read(struct reference_costs *costs, const char *path,
                          const struct scenario *scenario, const struct selection *selection,
                          struct error *error)
{
    *costs = (struct reference_costs){.hash = HASH_START};
    struct report_reader *reader = report_open(path, error);
    struct buffer all = {0};
    bool fine = reader && read_known(reader, &all, &costs->hash, error);
    if (fine) {
        costs->solver = json_incref(json_object_get(report_reader_head(reader), "solver"));
        costs->by_place = must_calloc(selection->count + 1, sizeof *costs->by_place);
    }
    if (all.size > 0)
        qsort(all.data, all.size / sizeof(struct known), sizeof(struct known), by_id);
    for (size_t place = 0; fine && place < selection->count; place++) {
        struct scenario_case item = scenario_case_at(scenario, selection->indices[place]);
        costs->by_place[place] = NAN;
        fine = item.has_reference_cost || look_up(path, (struct span){buffer_text(&all), all.size},
                                                  &item, &costs->by_place[place], error);
        scenario_case_free(&item);
    }
    buffer_free(&all);
    report_close(reader);
    return fine;
}
