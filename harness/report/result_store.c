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

struct ledger *ledger_new(json_t *head, size_t places)
{
    struct ledger *ledger = must_malloc(sizeof *ledger);
    *ledger = (struct ledger){
        .head = json_incref(head),
        .group_places = json_object(),
        .journal.fd = -1,
        .entries = must_calloc(places + 1, sizeof *ledger->entries),
        .places = places,
    };
    const json_t *groups = json_object_get(json_object_get(head, "summary"), "groups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        json_object_set_new(ledger->group_places, json_text_at(json_array_get(groups, i), "name"),
                            json_integer((json_int_t)i));
    return ledger;
}

bool ledger_use_scratch(struct ledger *ledger, struct error *error)
{
    return journal_open(&ledger->journal, NULL, error);
}

/* Fails on a case that cannot be in this report. */
static bool describe(const struct ledger *ledger, const json_t *item, uint64_t offset,
                     struct ledger_entry *entry)
{
    const json_t *group = json_object_get(ledger->group_places, json_text_at(item, "group"));
    int verdict = 0;
    while (verdict_names[verdict] &&
           strcmp(verdict_names[verdict], json_text_at(item, "verdict")) != 0)
        verdict++;
    double score = json_number_at(item, "score"), excess = json_number_at(item, "cost");
    if (json_number_at(item, "reference_cost") > 0)
        excess /= json_number_at(item, "reference_cost");
    if (!group || !verdict_names[verdict] || score < 0 || score > 10)
        return false;
    *entry = (struct ledger_entry){
        offset, true, verdict, (int)score, (uint32_t)json_integer_value(group), (float)excess};
    return true;
}

static void enter(struct ledger *ledger, size_t place, struct ledger_entry entry)
{
    ledger->count += !ledger->entries[place].present;
    ledger->entries[place] = entry;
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

static void take_over(struct ledger *ledger, uint64_t offset, struct span line)
{
    size_t place;
    struct span moves;
    if (!is_intact(line) || !split_line(&line, &place, &moves) || place >= ledger->places ||
        !are_letters(moves))
        return;
    json_t *item = json_loadb(line.data, line.size, JSON_REJECT_DUPLICATES, NULL);
    struct ledger_entry entry;
    if (describe(ledger, item, offset, &entry) && entry.verdict != VERDICT_JE &&
        !was_stopped_from_outside(item))
        enter(ledger, place, entry);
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

bool ledger_use_journal(struct ledger *ledger, const char *path, const json_t *identity,
                        bool resume, struct error *error)
{
    struct journal *journal = &ledger->journal;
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
            take_over(ledger, offset, line);
        return journal_truncate(journal, offset, error);
    }
    json_t *header = json_pack("{sssisO}", "kind", "journal", "version", JOURNAL_VERSION,
                               "identity", (json_t *)identity);
    json_add_compact(&ledger->line, header);
    buffer_add_byte(&ledger->line, '\n');
    json_decref(header);
    return journal_truncate(journal, 0, error) &&
           journal_append(journal, buffer_span(&ledger->line), error);
}

bool ledger_has(const struct ledger *ledger, size_t place)
{
    return place < ledger->places && ledger->entries[place].present;
}

size_t ledger_count(const struct ledger *ledger)
{
    return ledger->count;
}

bool ledger_add(struct ledger *ledger, size_t place, const json_t *item, struct span moves,
                struct error *error)
{
    struct ledger_entry entry;
    if (place >= ledger->places || !describe(ledger, item, ledger->journal.size, &entry) ||
        !are_letters(moves))
        return fail_input(error, "case \"%s\" does not belong in this report",
                          json_text_at(item, "id"));
    struct buffer *line = &ledger->line;
    buffer_truncate(line, 0);
    buffer_printf(line, "%*s\t%zu\t", CHECK_SIZE - 1, "", place);
    buffer_add(line, moves);
    buffer_add_byte(line, '\t');
    json_add_compact(line, item);
    uint64_t check =
        hash_add(HASH_START, (struct span){line->data + CHECK_SIZE, line->size - CHECK_SIZE});
    memcpy(line->data, digest_of(check).text, CHECK_SIZE - 1);
    buffer_add_byte(line, '\n');
    if (!journal_append(&ledger->journal, buffer_span(line), error))
        return false;
    enter(ledger, place, entry);
    return true;
}

size_t ledger_next_failure(const struct ledger *ledger, size_t from)
{
    for (size_t place = from; place < ledger->places; place++) {
        if (ledger->entries[place].verdict != VERDICT_AC)
            return place;
    }
    return SIZE_MAX;
}

bool ledger_read(const struct ledger *ledger, size_t place, struct span *moves, struct span *item,
                 struct error *error)
{
    size_t found;
    /* Reading changes only the journal's window. */
    return (journal_line((struct journal *)&ledger->journal, ledger->entries[place].offset, item) &&
            is_intact(*item) && split_line(item, &found, moves) && found == place) ||
           fail_harness(error, "the journal of finished cases was changed during the run");
}

json_t *ledger_case(const struct ledger *ledger, size_t place, struct error *error)
{
    struct span moves, item;
    return ledger_read(ledger, place, &moves, &item, error) ? json_parse("journal", 1, item, error)
                                                            : NULL;
}

void ledger_truncate(struct ledger *ledger, size_t places)
{
    for (; ledger->places > places; ledger->places--)
        ledger->count -= ledger->entries[ledger->places - 1].present;
}

void ledger_close(struct ledger *ledger, bool keep)
{
    if (!ledger)
        return;
    journal_close(&ledger->journal, keep && ledger->count > 0);
    json_decref(ledger->head);
    json_decref(ledger->group_places);
    buffer_free(&ledger->line);
    free(ledger->entries);
    free(ledger);
}
