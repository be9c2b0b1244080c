#include "history/fingerprint.h"

#include "base/json.h"

struct fingerprint fingerprint_start(const struct report_reader *reader)
{
    const struct report_scenario *scenario = &reader->report.scenario;
    return (struct fingerprint){
        .rules = hash_add(HASH_START + (scenario->objective == OBJECTIVE_MAXIMIZE),
                          span_of(scenario->game)),
        .run = json_hash(HASH_START, reader->json)};
}

uint64_t fingerprint_add(struct fingerprint *fingerprint, const struct case_result *result)
{
    uint64_t hash = json_hash(hash_add(fingerprint->rules, span_of(result->id)), result->setup);
    /* Mixed first, since sums of similar hashes could cancel. */
    fingerprint->case_set += random_next(&(struct random){hash});
    const double numbers[] = {result->verdict, result->score, result->cost, result->usage.cpu_ms,
                              result->usage.wall_ms};
    fingerprint->run =
        hash_add(fingerprint->run ^ hash, (struct span){(const char *)numbers, sizeof numbers});
    return hash;
}

bool fingerprint_read(struct fingerprint *fingerprint, struct report_reader *reader,
                      struct error *error)
{
    *fingerprint = fingerprint_start(reader);
    const struct case_result *result;
    bool read;
    while ((read = report_next(reader, &result, error)) && result)
        fingerprint_add(fingerprint, result);
    report_rewind(reader);
    return read;
}
