#include "report/result_store_entry.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/verdict.h"
#include "game/game.h"
#include "os/output.h"
#include "stats/score.h"

enum {
    REPLAYED_FAILURES = 10,
    REPLAYED_PASSES = 5,
};

struct tally {
    int64_t cases, passed, score_sum;
    int most_lost; /* by one case */
};

static double to_digits(double number, int digits)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, number);
    return strtod(text, NULL);
}

/* As the file holds them, so that a merge, which has only the file, gets the same sums. */
static double points_of(const json_t *group)
{
    return to_digits(json_number_at(group, "max_score"), 15);
}

/* Completes the group, and returns its score. */
static double fill_group(json_t *group, const struct tally *tally)
{
    double share = 0;
    if (tally->cases > 0 && strcmp(json_text_at(group, "scoring"), "min") == 0)
        share = (double)(SCORE_FULL - tally->most_lost) / SCORE_FULL;
    else if (tally->cases > 0)
        share = (double)tally->score_sum / (double)(SCORE_FULL * tally->cases);
    double score = points_of(group) * share;
    json_put(group, "score", json_number(score));
    json_put(group, "cases", json_integer(tally->cases));
    json_put(group, "passed", json_integer(tally->passed));
    return score;
}

void result_store_summarize(struct result_store *store)
{
    json_t *groups = json_object_get(json_object_get(store->head, "summary"), "groups");
    struct tally *tallies = must_calloc(json_array_size(groups) + 1, sizeof *tallies);
    json_int_t counts[VERDICT_COUNT] = {0};
    for (size_t place = 0; place < store->places; place++) {
        const struct result_store_entry *entry = &store->entries[place];
        if (!entry->present)
            continue;
        struct tally *tally = &tallies[entry->group];
        tally->cases++;
        tally->passed += entry->verdict == VERDICT_AC;
        tally->score_sum += entry->score;
        tally->most_lost = MAX(tally->most_lost, SCORE_FULL - (int)entry->score);
        counts[entry->verdict]++;
    }
    double score = 0, max_score = 0;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        score += fill_group(json_array_get(groups, i), &tallies[i]);
        max_score += points_of(json_array_get(groups, i));
    }
    /* One digit less, so that three thirds of 100 make 100. */
    score = to_digits(score, 14);
    max_score = to_digits(max_score, 14);
    free(tallies);
    json_t *verdicts = json_object();
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (counts[verdict] > 0)
            json_put(verdicts, verdict_names[verdict], json_integer(counts[verdict]));
    }
    json_put(store->head, "summary",
             json_pack("{sososIsIsosO}", "score", json_number(score), "max_score",
                       json_number(max_score), "cases", (json_int_t)store->count, "passed",
                       counts[VERDICT_AC], "verdicts", verdicts, "groups", groups));
}

static bool is_worse(const struct result_store_entry *entry, const struct result_store_entry *other)
{
    return entry->score != other->score ? entry->score < other->score
                                        : entry->excess > other->excess;
}

/* The first failures, then the worst passes; among equals, the earlier. Returns how many. */
static size_t choose_replays(const struct result_store *store, size_t *places)
{
    size_t failures = 0, passes = 0, worst[REPLAYED_PASSES + 1];
    for (size_t place = 0; place < store->places; place++) {
        const struct result_store_entry *entry = &store->entries[place];
        if (!entry->present || entry->verdict == VERDICT_JE)
            continue;
        if (entry->verdict != VERDICT_AC) {
            if (failures < REPLAYED_FAILURES)
                places[failures++] = place;
            continue;
        }
        size_t at = passes;
        for (; at > 0 && is_worse(entry, &store->entries[worst[at - 1]]); at--)
            worst[at] = worst[at - 1];
        worst[at] = place;
        passes = MIN(passes + 1, REPLAYED_PASSES);
    }
    /* A shard cannot know where --fail-fast will cut the merged run, or which passes stay. */
    if (json_is_true(json_object_get(json_object_get(store->head, "run"), "fail_fast")) &&
        result_store_next_failure(store, 0) != SIZE_MAX)
        return failures;
    memcpy(places + failures, worst, passes * sizeof *worst);
    return failures + passes;
}

static bool add_replays(struct result_store *store, struct error *error)
{
    json_t *replays = json_array();
    json_put(store->head, "replays", replays);
    if (!game_type_named(json_text_at(json_object_get(store->head, "scenario"), "game")))
        return true;
    size_t places[REPLAYED_FAILURES + REPLAYED_PASSES];
    for (size_t i = 0, count = choose_replays(store, places); i < count; i++) {
        struct span moves, text;
        json_t *item = result_store_case(store, places[i], error);
        bool read = item && result_store_read(store, places[i], &moves, &text, error);
        if (read)
            json_array_append_new(replays, json_pack("{ssss%}", "id", json_text_at(item, "id"),
                                                     "moves", moves.data, moves.size));
        json_decref(item);
        if (!read)
            return false;
    }
    return true;
}

/* One case a line, so that the file reads and diffs well at any size. */
static bool write_cases(const struct result_store *store, FILE *file, struct error *error)
{
    const char *separator = "\n    ";
    for (size_t place = 0; place < store->places; place++) {
        struct span moves, item;
        if (!store->entries[place].present)
            continue;
        if (!result_store_read(store, place, &moves, &item, error))
            return false;
        fputs(separator, file);
        fwrite(item.data, 1, item.size, file);
        separator = ",\n    ";
    }
    return true;
}

bool result_store_write_report(struct result_store *store, const char *path, struct error *error)
{
    result_store_summarize(store);
    struct output output;
    if (!add_replays(store, error) || !output_open(&output, path, error))
        return false;
    struct buffer head = {0};
    json_add_indented(&head, store->head);
    buffer_truncate(&head, head.size - strlen("\n}"));
    fprintf(output.file, "%s,\n  \"cases\": [", buffer_text(&head));
    buffer_free(&head);
    if (!write_cases(store, output.file, error)) {
        output_abandon(&output);
        return false;
    }
    fputs("\n  ]\n}\n", output.file);
    return output_commit(&output, error);
}
