#include "history/fingerprint.h"

#include "base/json.h"
#include "report/case_index.h"

static uint64_t hash_rules(struct report_scenario scenario)
{
    return hash_add(HASH_START + (scenario.objective == OBJECTIVE_MAXIMIZE),
                    span_of(scenario.game));
}

static uint64_t add_case(struct fingerprint *fingerprint, const char *id, const json_t *setup)
{
    uint64_t hash = json_hash(hash_add(fingerprint->rules, span_of(id)), setup);
    /* Mixed first, since sums of similar hashes could cancel. */
    fingerprint->case_set += random_next(&(struct random){hash});
    return hash;
}

struct fingerprint fingerprint_start(const struct report_reader *reader)
{
    return (struct fingerprint){.rules = hash_rules(reader->report.scenario),
                                .run = json_hash(HASH_START, reader->json)};
}

uint64_t fingerprint_add(struct fingerprint *fingerprint, const struct case_result *result)
{
    uint64_t hash = add_case(fingerprint, result->id, result->setup);
    const double numbers[] = {result->verdict, result->score, result->cost, result->usage.cpu_ms,
                              result->usage.wall_ms};
    fingerprint->run =
        hash_add(fingerprint->run ^ hash, (struct span){(const char *)numbers, sizeof numbers});
    return hash;
}

static bool add_result(void *fingerprint, const struct case_result *result, double *value,
                       struct error *error)
{
    (void)error;
    fingerprint_add(fingerprint, result);
    *value = result->cost;
    return true;
}

/* Through an index, since that refuses an id that is there twice. */
bool fingerprint_read(struct fingerprint *fingerprint, struct report_reader *reader,
                      struct error *error)
{
    *fingerprint = fingerprint_start(reader);
    struct case_index index;
    bool read = case_index_read(&index, reader, add_result, fingerprint, error);
    free(index.cases);
    report_rewind(reader);
    return read;
}

uint64_t fingerprint_case_set(const struct scenario *scenario)
{
    struct fingerprint fingerprint = {.rules = hash_rules(report_scenario_of(scenario))};
    for (size_t i = 0; i < scenario->case_count; i++) {
        struct scenario_case item = scenario_case_at(scenario, i);
        add_case(&fingerprint, item.id, item.setup);
        scenario_case_free(&item);
    }
    return fingerprint.case_set;
}
