#include "report/case_index.h"

#include "base/memory.h"

static uint64_t hash_id(const char *id)
{
    return hash_add(HASH_START, span_of(id));
}

static int by_id(const void *one, const void *other)
{
    uint64_t a = ((const struct indexed_case *)one)->id,
             b = ((const struct indexed_case *)other)->id;
    return (a > b) - (a < b);
}

bool case_index_read(struct case_index *index, struct report_reader *reader, case_valuer *value_of,
                     void *context, struct error *error)
{
    *index = (struct case_index){
        reader, must_calloc(reader->report.summary.totals.cases, sizeof *index->cases), 0};
    report_rewind(reader);
    for (;;) {
        const struct case_result *result;
        double value;
        if (!report_next(reader, &result, error) ||
            (result && !value_of(context, result, &value, error)))
            return false;
        if (!result)
            break;
        index->cases[index->count++] =
            (struct indexed_case){hash_id(result->id), setup_key_of(result->setup), value,
                                  result->verdict == VERDICT_AC, false};
    }
    qsort(index->cases, index->count, sizeof *index->cases, by_id);
    for (size_t i = 1; i < index->count; i++) {
        if (index->cases[i].id == index->cases[i - 1].id)
            return fail_input(error, "%s: the case %s is there twice", reader->name,
                              case_index_recall(index, &index->cases[i])->id);
    }
    return true;
}

struct indexed_case *case_index_find(const struct case_index *index, const char *id)
{
    struct indexed_case key = {.id = hash_id(id)};
    return index->count ? bsearch(&key, index->cases, index->count, sizeof key, by_id) : NULL;
}

bool indexed_case_has_setup(const struct indexed_case *known, const json_t *setup)
{
    return setup_keys_agree(known->setup, setup_key_of(setup));
}

const struct case_result *case_index_recall(const struct case_index *index,
                                            const struct indexed_case *known)
{
    static const struct case_result blank = {.id = ""};
    const struct case_result *result;
    struct error ignored;
    report_rewind(index->reader);
    while (report_next(index->reader, &result, &ignored) && result) {
        if (hash_id(result->id) == known->id)
            return result;
    }
    return &blank;
}
