/* A named journal starts with a line {"kind": "journal", "version": 1, "identity": ...}. Every
 * other line is a case: CHECK TAB PLACE TAB MOVES TAB JSON, where CHECK is the digest of what
 * follows its tab, so that a line that a power cut has damaged is played again. */
#include "report/result_store_entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/verdict.h"

enum {
    JOURNAL_VERSION = 1,
    CHECK_SIZE = sizeof(struct digest), /* with its tab */
};

struct result_store *result_store_new(json_t *head, size_t places)
{
    struct result_store *store = must_malloc(sizeof *store);
    *store = (struct result_store){
        .head = json_incref(head),
        .group_places = json_object(),
        .journal.fd = -1,
        .entries = must_calloc(places + 1, sizeof *store->entries),
        .places = places,
    };
    const json_t *groups = json_object_get(json_object_get(head, "summary"), "groups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        json_object_set_new(store->group_places, json_text_at(json_array_get(groups, i), "name"),
                            json_integer((json_int_t)i));
    return store;
}

bool result_store_use_scratch(struct result_store *store, struct error *error)
{
    return journal_open(&store->journal, NULL, error);
}

/* Fails on a case that cannot be in this report. */
static bool describe(const struct result_store *store, const json_t *item, uint64_t offset,
                     struct result_store_entry *entry)
{
    const json_t *group = json_object_get(store->group_places, json_text_at(item, "group"));
    int verdict = 0;
    while (verdict_names[verdict] &&
           strcmp(verdict_names[verdict], json_text_at(item, "verdict")) != 0)
        verdict++;
    double score = json_number_at(item, "score"), excess = json_number_at(item, "cost");
    if (json_number_at(item, "reference_cost") > 0)
        excess /= json_number_at(item, "reference_cost");
    if (!group || !verdict_names[verdict] || score < 0 || score > 10)
        return false;
    *entry = (struct result_store_entry){
        offset, true, verdict, (int)score, (uint32_t)json_integer_value(group), (float)excess};
    return true;
}

static void enter(struct result_store *store, size_t place, struct result_store_entry entry)
{
    store->count += !store->entries[place].present;
    store->entries[place] = entry;
}

static bool are_letters(struct span moves)
{
    size_t size = 0;
    while (size < moves.size && isalpha((unsigned char)moves.data[size]))
        size++;
    return size == moves.size;
}

/* Leaves the JSON in `line`. */
static bool split_line(struct span *line, size_t *place, struct span *moves)
{
    struct span check, number;
    if (!span_cut(line, '\t', &check) || !span_cut(line, '\t', &number) ||
        !span_cut(line, '\t', moves))
        return false;
    *place = strtoul(number.data, NULL, 10);
    return true;
}

static bool is_intact(struct span line)
{
    if (line.size <= CHECK_SIZE)
        return false;
    struct span rest = {line.data + CHECK_SIZE, line.size - CHECK_SIZE};
    return memcmp(line.data, digest_of(hash_add(HASH_START, rest)).text, CHECK_SIZE - 1) == 0;
}

/* A scheduler signals every process of a job, and may reach the solver before it reaches us. */
static bool was_stopped_from_outside(const json_t *item)
{
    const char *message = json_text_at(item, "message");
    return strcmp(json_text_at(item, "reason"), "signal") == 0 &&
           (strstr(message, "SIGTERM") || strstr(message, "SIGKILL"));
}

static void take_over(struct result_store *store, uint64_t offset, struct span line)
{
    size_t place;
    struct span moves;
    if (!is_intact(line) || !split_line(&line, &place, &moves) || place >= store->places ||
        !are_letters(moves))
        return;
    json_t *item = json_loadb(line.data, line.size, JSON_REJECT_DUPLICATES, NULL);
    struct result_store_entry entry;
    if (describe(store, item, offset, &entry) && entry.verdict != VERDICT_JE &&
        !was_stopped_from_outside(item))
        enter(store, place, entry);
    json_decref(item);
}

static bool check_identity(const char *path, struct span line, const json_t *identity,
                           struct error *error)
{
    json_t *header = json_loadb(line.data, line.size, 0, NULL), *value;
    bool fine = (strcmp(json_text_at(header, "kind"), "journal") == 0 &&
                 json_integer_at(header, "version") == JOURNAL_VERSION) ||
                fail_input(error,
                           "%s:1: this is no journal that this fogtrap can resume; run "
                           "without --resume to start over",
                           path);
    const char *key;
    json_object_foreach ((json_t *)identity, key, value) {
        if (fine && !json_equal(value, json_object_get(json_object_get(header, "identity"), key)))
            fine = fail_input(error,
                              "%s: cannot resume: the %s has changed since that run; run "
                              "without --resume to start over",
                              path, key);
    }
    json_decref(header);
    return fine;
}

bool result_store_use_journal(struct result_store *store, const char *path, const json_t *identity,
                              bool resume, struct error *error)
{
    struct journal *journal = &store->journal;
    if (!journal_open(journal, path, error))
        return false;
    struct span line;
    if (resume && journal_line(journal, 0, &line)) {
        if (!check_identity(path, line, identity, error)) {
            journal_close(journal, true);
            *journal = (struct journal){.fd = -1};
            return false;
        }
        uint64_t offset = line.size + 1;
        for (; journal_line(journal, offset, &line); offset += line.size + 1)
            take_over(store, offset, line);
        return journal_truncate(journal, offset, error);
    }
    json_t *header = json_pack("{sssisO}", "kind", "journal", "version", JOURNAL_VERSION,
                               "identity", (json_t *)identity);
    json_add_compact(&store->line, header);
    buffer_add_byte(&store->line, '\n');
    json_decref(header);
    return journal_truncate(journal, 0, error) &&
           journal_append(journal, buffer_span(&store->line), error);
}

bool result_store_has(const struct result_store *store, size_t place)
{
    return place < store->places && store->entries[place].present;
}

size_t result_store_count(const struct result_store *store)
{
    return store->count;
}

bool result_store_add(struct result_store *store, size_t place, const json_t *item,
                      struct span moves, struct error *error)
{
    struct result_store_entry entry;
    if (place >= store->places || !describe(store, item, store->journal.size, &entry) ||
        !are_letters(moves))
        return fail_input(error, "case \"%s\" does not belong in this report",
                          json_text_at(item, "id"));
    struct buffer *line = &store->line;
    buffer_truncate(line, 0);
    buffer_printf(line, "%*s\t%zu\t", CHECK_SIZE - 1, "", place);
    buffer_add(line, moves);
    buffer_add_byte(line, '\t');
    json_add_compact(line, item);
    uint64_t check =
        hash_add(HASH_START, (struct span){line->data + CHECK_SIZE, line->size - CHECK_SIZE});
    memcpy(line->data, digest_of(check).text, CHECK_SIZE - 1);
    buffer_add_byte(line, '\n');
    if (!journal_append(&store->journal, buffer_span(line), error))
        return false;
    enter(store, place, entry);
    return true;
}

size_t result_store_next_failure(const struct result_store *store, size_t from)
{
    for (size_t place = from; place < store->places; place++) {
        if (store->entries[place].verdict != VERDICT_AC)
            return place;
    }
    return SIZE_MAX;
}

bool result_store_read(const struct result_store *store, size_t place, struct span *moves,
                       struct span *item, struct error *error)
{
    size_t found;
    /* Reading changes only the journal's window. */
    return (journal_line((struct journal *)&store->journal, store->entries[place].offset, item) &&
            is_intact(*item) && split_line(item, &found, moves) && found == place) ||
           fail_harness(error, "the journal of finished cases was changed during the run");
}

json_t *result_store_case(const struct result_store *store, size_t place, struct error *error)
{
    struct span moves, item;
    return result_store_read(store, place, &moves, &item, error)
               ? json_parse("journal", 1, item, error)
               : NULL;
}

void result_store_truncate(struct result_store *store, size_t places)
{
    for (; store->places > places; store->places--)
        store->count -= store->entries[store->places - 1].present;
}

void result_store_close(struct result_store *store, bool keep)
{
    if (!store)
        return;
    journal_close(&store->journal, keep && store->count > 0);
    json_decref(store->head);
    json_decref(store->group_places);
    buffer_free(&store->line);
    free(store->entries);
    free(store);
}
