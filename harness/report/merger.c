#include "report/merger.h"

#include <stdlib.h>
#include <string.h>

#include "base/field.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/report_reader.h"
#include "scenario/selection.h"

enum {
    MISSING_SHARDS_NAMED = 10
};

struct merged_shard {
    const char *path;
    size_t index, cases;
};

/* What all shards of a run have in common. A cause comes before its effects: another seed or
 * --repeat changes the scenario's digest too. */
static const struct {
    const char *part, *key, *what;
} shared_facts[] = {
    {"scenario", "game", "scenarios"},
    {"scenario", "name", "scenarios"},
    {"scenario", "seed", "seeds"},
    {"run", "repeat", "--repeat options"},
    {"run", "cpu_ms", "--cpu-ms options"},
    {"scenario", "digest", "scenarios"},
    {"solver", "command", "solvers"},
    {"solver", "name", "solver names"},
    {"run", "solver_digest", "builds of the solver"},
    {"reference", "command", "references"},
    {"reference", "name", "references"},
    {"run", "reference_digest", "references"},
    {"run", "judge_digest", "builds of the judge"},
    {"run", "cases", "--case options"},
    {"run", "matched", "--case options"},
    {"run", "fail_fast", "--fail-fast options"},
    {"run", "version", "versions of fogtrap"},
};

static const json_t *fact_at(const json_t *head, const char *part, const char *key)
{
    const json_t *value = json_object_get(json_object_get(head, part), key);
    return value ? value : json_null();
}

static void add_fact(struct buffer *out, const char *path, const json_t *value)
{
    struct buffer text = {0};
    json_add_compact(&text, value);
    text_add_excerpt(out, buffer_span(&text), 200);
    buffer_printf(out, " in %s", path);
    buffer_free(&text);
}

static bool check_same_run(const struct merger *merger, const json_t *head, const char *path,
                           struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(shared_facts); i++) {
        const char *part = shared_facts[i].part, *key = shared_facts[i].key;
        if (json_equal(fact_at(merger->head, part, key), fact_at(head, part, key)))
            continue;
        struct buffer facts = {0};
        add_fact(&facts, merger->shards[0].path, fact_at(merger->head, part, key));
        buffer_add_text(&facts, " but ");
        add_fact(&facts, path, fact_at(head, part, key));
        error_set(error, STATUS_BAD_INPUT, "the shards are of different %s: %s.%s is %s",
                  shared_facts[i].what, part, key, buffer_text(&facts));
        buffer_free(&facts);
        return false;
    }
    return true;
}

static bool read_shard(json_t *head, const char *path, struct shard *shard, struct error *error)
{
    struct field root = field_root(head, path, error), run = field_key(&root, "run");
    struct field written = field_key(&run, "shard"), matched = field_key(&run, "matched");
    if (!json_is_object(written.value))
        return field_fail(root, "this is not a shard: `fogtrap run --shard I/N` writes those");
    int64_t cases;
    return field_integer(field_key(&written, "count"), 1, INT64_MAX, &shard->count) &&
           field_integer(field_key(&written, "index"), 1, shard->count, &shard->index) &&
           field_required(matched) && field_integer(matched, 1, SCENARIO_CASES_MAX, &cases);
}

static bool start(struct merger *merger, json_t *head, struct shard shard, struct error *error)
{
    merger->head = json_deep_copy(head);
    json_object_del(merger->head, "replays");
    merger->shard_count = shard.count;
    merger->matched = json_integer_value(fact_at(head, "run", "matched"));
    merger->store = result_store_new(merger->head, merger->matched);
    return result_store_use_scratch(merger->store, error);
}

static const struct merged_shard *find_shard(const struct merger *merger, size_t index)
{
    for (size_t i = 0; i < merger->added; i++) {
        if (merger->shards[i].index == index)
            return &merger->shards[i];
    }
    return NULL;
}

static size_t share_of(const struct merger *merger, size_t index)
{
    return (merger->matched + merger->shard_count - index) / merger->shard_count;
}

/* A new object whose keys are the `key` of each item of the array. */
static json_t *index_by(json_t *array, const char *key)
{
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(array); i++)
        json_object_set(index, json_text_at(json_array_get(array, i), key),
                        json_array_get(array, i));
    return index;
}

static bool copy_cases(struct merger *merger, struct report_reader *reader,
                       const struct merged_shard *shard, struct error *error)
{
    json_t *replays = index_by(json_object_get(report_reader_head(reader), "replays"), "id");
    json_t *groups =
        index_by(json_object_get(json_object_get(merger->head, "summary"), "groups"), "name");
    bool copied = true;
    for (size_t i = 0; copied && i < shard->cases; i++) {
        json_t *item;
        copied = report_next(reader, &item, error) &&
                 (json_object_get(groups, json_text_at(item, "group")) ||
                  fail_input(error, "%s: cases[%zu].group: the summary has no such group",
                             shard->path, i));
        const json_t *replay = json_object_get(replays, json_text_at(item, "id"));
        copied =
            copied && result_store_add(merger->store, shard->index - 1 + i * merger->shard_count,
                                       item, span_of(json_text_at(replay, "moves")), error);
    }
    json_decref(replays);
    json_decref(groups);
    return copied;
}

/* Two runs of one shard that disagree leave no right choice, so the user must make it. */
static bool check_repeat(const struct merger *merger, struct report_reader *reader,
                         const struct merged_shard *shard, struct error *error)
{
    const struct merged_shard *first = find_shard(merger, shard->index);
    bool same = first->cases == shard->cases;
    for (size_t i = 0; same && i < shard->cases; i++) {
        json_t *item, *known;
        if (!report_next(reader, &item, error) ||
            !(known = result_store_case(merger->store, shard->index - 1 + i * merger->shard_count,
                                        error)))
            return false;
        json_object_del(item, "usage");
        json_object_del(known, "usage");
        same = json_equal(item, known);
        json_decref(known);
    }
    return same || fail_input(error,
                              "shard %zu/%zu is given twice with different results, as %s and "
                              "%s; leave one out",
                              shard->index, merger->shard_count, first->path, shard->path);
}

static bool add_opened(struct merger *merger, struct report_reader *reader, const char *path,
                       struct error *error)
{
    json_t *head = report_reader_head(reader);
    struct shard written = {0};
    if (!read_shard(head, path, &written, error) ||
        !(merger->head ? check_same_run(merger, head, path, error)
                       : start(merger, head, written, error)))
        return false;
    if ((size_t)written.count != merger->shard_count)
        return fail_input(error,
                          "the shards are of different splits: %s is one of %zu, but %s "
                          "is one of %zu",
                          merger->shards[0].path, merger->shard_count, path, (size_t)written.count);

    struct merged_shard shard = {path, written.index,
                                 json_integer_value(fact_at(head, "summary", "cases"))};
    size_t share = share_of(merger, shard.index);
    bool stopped = (size_t)json_integer_value(fact_at(head, "summary", "passed")) < shard.cases &&
                   json_is_true(fact_at(head, "run", "fail_fast"));
    if (shard.cases > share || (shard.cases < share && !stopped))
        return fail_input(error, "%s: it holds %zu cases, but shard %zu/%zu has %zu", path,
                          shard.cases, shard.index, merger->shard_count, share);
    if (find_shard(merger, shard.index)) {
        merger->repeats++;
        return check_repeat(merger, reader, &shard, error);
    }
    merger->shards = must_realloc(merger->shards, merger->added + 1, sizeof shard);
    merger->shards[merger->added++] = shard;

    json_t *run = json_object_get(head, "run"), *kept = json_object_get(merger->head, "run");
    if (strcmp(json_text_at(run, "started"), json_text_at(kept, "started")) < 0)
        json_put(merger->head, "run", json_deep_copy(run));
    return copy_cases(merger, reader, &shard, error);
}

bool merger_add(struct merger *merger, const char *path, struct error *error)
{
    struct report_reader *reader = report_open(path, error);
    bool added = reader && add_opened(merger, reader, path, error);
    report_close(reader);
    return added;
}

static bool check_none_missing(const struct merger *merger, struct error *error)
{
    size_t missing = merger->shard_count - merger->added;
    if (missing == 0)
        return true;
    struct buffer list = {0};
    for (size_t index = 1, named = 0; named < missing && named < MISSING_SHARDS_NAMED; index++) {
        if (!find_shard(merger, index))
            buffer_printf(&list, "%s%zu/%zu", named++ ? ", " : "", index, merger->shard_count);
    }
    if (missing > MISSING_SHARDS_NAMED)
        buffer_printf(&list, " and %zu more", missing - MISSING_SHARDS_NAMED);
    error_set(error, STATUS_BAD_INPUT,
              missing == 1 ? "shard %s is missing" : "shards %s are missing", buffer_text(&list));
    buffer_free(&list);
    return false;
}

bool merger_finish(struct merger *merger, struct error *error)
{
    if (!check_none_missing(merger, error))
        return false;
    json_t *run = json_object_get(merger->head, "run");
    /* Each shard stopped at its own first failure; one machine stops at the first of those. */
    size_t failure = result_store_next_failure(merger->store, 0);
    if (json_is_true(json_object_get(run, "fail_fast")) && failure != SIZE_MAX)
        result_store_truncate(merger->store, failure + 1);
    json_put(run, "shard", json_null());
    json_put(
        merger->head, "complete",
        json_boolean(result_store_count(merger->store) == (size_t)json_integer_at(run, "total")));
    return true;
}

void merger_free(struct merger *merger)
{
    result_store_close(merger->store, false);
    json_decref(merger->head);
    free(merger->shards);
    *merger = (struct merger){0};
}
