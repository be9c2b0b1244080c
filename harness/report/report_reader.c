/* Opening skims the whole file: it parses the head, and only counts the cases and notes where they
 * start. So a truncated report is refused before any of it is used, and keys may be in any order.
 */
#include "report/report_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "report/json_scanner.h"
#include "report/report_check.h"

struct report_reader {
    char *path;
    json_t *head, *item;
    bool has_cases;
    struct scan_place first_case;
    size_t case_count, cases_read;
    struct scanner scanner;
};

static bool skim_cases(struct report_reader *reader, struct error *error)
{
    struct scanner *scanner = &reader->scanner;
    reader->has_cases = true;
    reader->first_case = scanner->place;
    if (scanner_accept(scanner, ']'))
        return true;
    do {
        if (!scanner_skip(scanner, error))
            return false;
        reader->case_count++;
    } while (scanner_accept(scanner, ','));
    return scanner_accept(scanner, ']') || scanner_fail_expecting(scanner, "',' or ']'", error);
}

static bool read_member_value(struct report_reader *reader, const char *key, struct error *error)
{
    struct scanner *scanner = &reader->scanner;
    bool is_cases = strcmp(key, "cases") == 0;
    if (json_object_get(reader->head, key) || (is_cases && reader->has_cases))
        return fail_input(error, "%s:%ld: the key \"%.60s\" is there twice", scanner->name,
                          scanner->place.line, key);
    if (!scanner_accept(scanner, ':'))
        return scanner_fail_expecting(scanner, "':'", error);
    if (is_cases && scanner_accept(scanner, '['))
        return skim_cases(reader, error);
    json_t *value = scanner_take(scanner, error);
    return value && json_object_set_new(reader->head, key, value) == 0;
}

static bool read_head(struct report_reader *reader, struct error *error)
{
    struct scanner *scanner = &reader->scanner;
    if (!scanner_accept(scanner, '{'))
        return scanner_fail_expecting(scanner, "'{': a report is the JSON that `-o FILE` writes",
                                      error);
    if (scanner_accept(scanner, '}'))
        return true;
    do {
        if (scanner_peek(scanner) != '"')
            return scanner_fail_expecting(scanner, "a key in double quotes", error);
        json_t *key = scanner_take(scanner, error);
        bool read = key && read_member_value(reader, json_string_value(key), error);
        json_decref(key);
        if (!read)
            return false;
    } while (scanner_accept(scanner, ','));
    return scanner_accept(scanner, '}') || scanner_fail_expecting(scanner, "',' or '}'", error);
}

static bool check_whole(struct report_reader *reader, bool takes_comparison, struct error *error)
{
    struct field head = field_root(reader->head, reader->scanner.name, error);
    if (!report_check_kind(&head, takes_comparison))
        return false;
    if (scanner_peek(&reader->scanner) != EOF)
        return scanner_fail_expecting(&reader->scanner,
                                      "the end of the file; `fogtrap merge` joins reports", error);
    if (strcmp(json_text_at(reader->head, "kind"), "report") != 0) {
        reader->case_count = 0;
        return report_check_comparison(&head);
    }
    if (!report_check_head(&head))
        return false;
    struct field cases = field_key(&head, "cases");
    if (!reader->has_cases)
        return field_required(cases) && field_list(cases);
    int64_t promised = json_integer_at(json_object_get(reader->head, "summary"), "cases");
    return (size_t)promised == reader->case_count ||
           field_fail(cases, "it holds %zu, but the summary counts %" PRId64, reader->case_count,
                      promised);
}

static struct report_reader *open_reader(const char *path, bool takes_comparison,
                                         struct error *error)
{
    struct report_reader *reader = must_calloc(1, sizeof *reader);
    reader->path = must_strdup(path);
    reader->head = json_object();
    if (!scanner_open(&reader->scanner, reader->path, error) || !read_head(reader, error) ||
        !check_whole(reader, takes_comparison, error)) {
        report_close(reader);
        return NULL;
    }
    report_rewind(reader);
    return reader;
}

struct report_reader *report_open(const char *path, struct error *error)
{
    return open_reader(path, false, error);
}

struct report_reader *report_open_any(const char *path, struct error *error)
{
    return open_reader(path, true, error);
}

const char *report_reader_name(const struct report_reader *reader)
{
    return reader->scanner.name;
}

json_t *report_reader_head(const struct report_reader *reader)
{
    return reader->head;
}

bool report_next(struct report_reader *reader, json_t **item, struct error *error)
{
    json_decref(reader->item);
    *item = reader->item = NULL;
    if (reader->cases_read == reader->case_count)
        return true;
    scanner_accept(&reader->scanner, ',');
    reader->item = scanner_take(&reader->scanner, error);
    struct field head = field_root(reader->head, reader->scanner.name, error);
    struct field cases = field_key(&head, "cases");
    struct field written = field_item(&cases, reader->cases_read++);
    written.value = reader->item;
    if (!reader->item || !report_check_case(&written))
        return false;
    *item = reader->item;
    return true;
}

void report_rewind(struct report_reader *reader)
{
    scanner_seek(&reader->scanner, reader->first_case);
    reader->cases_read = 0;
}

void report_close(struct report_reader *reader)
{
    if (!reader)
        return;
    scanner_close(&reader->scanner);
    json_decref(reader->head);
    json_decref(reader->item);
    free(reader->path);
    free(reader);
}
