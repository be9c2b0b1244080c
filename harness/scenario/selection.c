#include "scenario/selection.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

int64_t shard_size(struct shard shard, int64_t matched)
{
    return (matched + shard.count - shard.index) / shard.count;
}

/* The fractional part of index / the golden ratio. The indices with a key under any bound lie
 * evenly, with gaps of at most three lengths. */
static uint32_t spread_key(uint32_t index)
{
    return index * UINT32_C(0x9e3779b9);
}

static int by_spread_key(const void *one, const void *other)
{
    uint32_t a = spread_key(*(const uint32_t *)one), b = spread_key(*(const uint32_t *)other);
    return (a > b) - (a < b);
}

void selection_spread(struct selection *selection)
{
    qsort(selection->indices, selection->count, sizeof *selection->indices, by_spread_key);
}

bool id_matches(const char *id, const char *glob)
{
    return strcmp(glob, id) == 0 || fnmatch(glob, id, 0) == 0;
}

static bool fail_unmatched(const struct scenario *scenario, const char *glob, struct error *error)
{
    struct buffer first = {0};
    scenario_add_case_id(scenario, 0, &first);
    error_set(error, STATUS_BAD_INPUT,
              "--case %s matches no case of %s; ids look like \"%s\", and * matches any text", glob,
              scenario->name, buffer_text(&first));
    buffer_free(&first);
    return false;
}

bool selection_make(struct selection *selection, const struct scenario *scenario,
                    const char *const *globs, struct shard shard, struct error *error)
{
    size_t glob_count = 0;
    while (globs[glob_count])
        glob_count++;
    bool *used = must_calloc(glob_count + 1, sizeof *used);
    *selection = (struct selection){must_calloc(scenario->case_count, sizeof(uint32_t)), 0, 0};
    struct buffer id = {0};
    for (size_t index = 0; index < scenario->case_count; index++) {
        bool matches = glob_count == 0;
        buffer_truncate(&id, 0);
        if (!matches)
            scenario_add_case_id(scenario, index, &id);
        for (size_t i = 0; i < glob_count; i++) {
            if (id_matches(id.data, globs[i]))
                matches = used[i] = true;
        }
        if (!matches)
            continue;
        if (!shard.present || (int64_t)selection->matched % shard.count == shard.index - 1)
            selection->indices[selection->count++] = (uint32_t)index;
        selection->matched++;
    }
    bool fine = true;
    for (size_t i = 0; fine && i < glob_count; i++)
        fine = used[i] || fail_unmatched(scenario, globs[i], error);
    buffer_free(&id);
    free(used);
    return fine;
}
