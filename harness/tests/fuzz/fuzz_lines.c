/* A solver's output, to each game. However it is split up, the outcome is the same and fit to show.
 */
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/text.h"
#include "match/referee.h"
#include "target.h"

static const char *const setups[][2] = {
    {"cat", "{\"games\": 2, \"max_blocks\": 20, \"script\": [\"E\"]}"},
    {"cat", "{\"games\": 1, \"max_blocks\": 500, \"policy\": \"adversary\"}"},
    {"horse", "{\"rows\": 2, \"cols\": 3, \"hedgehog\": {\"x\": 1, \"y\": 2}, \"max_moves\": 9, "
              "\"horse\": {\"x\": 2, \"y\": 1}, \"script\": [\"E\", \"stay\"], \"max_calls\": 4}"},
    {"horse", "{\"rows\": 2, \"cols\": 3, \"hedgehog\": {\"x\": 1, \"y\": 2}, \"max_moves\": 999, "
              "\"policy\": \"adversary\"}"},
};

static struct outcome judge(const char *game, const json_t *setup, struct span bytes, size_t chunk)
{
    struct outcome outcome = {0};
    struct referee referee;
    referee_start(&referee, game_type_named(game), setup, NULL, &outcome);
    for (size_t at = 0; at < bytes.size; at += chunk)
        referee_hear(&referee, (struct span){bytes.data + at, MIN(chunk, bytes.size - at)});
    referee_conclude(&referee, &(struct ending){0}, &(struct limits){1, 1, 1});
    return outcome;
}

static bool same_bytes(const struct buffer *a, const struct buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span bytes = fuzz_input(data, size);
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        json_t *setup = json_loads(setups[i][1], 0, NULL);
        struct outcome whole = judge(setups[i][0], setup, bytes, size);
        struct outcome split = judge(setups[i][0], setup, bytes, 1 + size % 7);
        INSIST(whole.facts.reason == split.facts.reason);
        INSIST(whole.facts.reason != REASON_NONE || whole.facts.cost > 0);
        INSIST(same_bytes(&whole.message, &split.message));
        INSIST(same_bytes(&whole.dialogue, &split.dialogue));
        INSIST(same_bytes(&whole.moves, &split.moves));
        INSIST(text_is_clean(buffer_text(&whole.message)));
        outcome_free(&whole);
        outcome_free(&split);
        json_decref(setup);
    }
    return 0;
}
