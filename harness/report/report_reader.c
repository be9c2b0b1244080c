#include "report/report_reader.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"

/* Opening skims the whole file: it parses the head, and only counts the cases and notes where they
 * start. So a truncated report is refused before any of it is used, and keys may be in any order.
 */

static bool skim_cases(struct report_reader *reader, struct error *error)
{
    struct json_stream *stream = &reader->stream;
    reader->first_case = stream->offset;
    json_put(reader->json, "cases", json_array());
    if (json_stream_accept(stream, ']'))
        return true;
    do {
        if (!json_stream_skip(stream, error))
            return false;
        if (++reader->case_count > SCENARIO_CASES_MAX)
            return json_stream_fail(stream, error, "there are more than the limit of %d cases",
                                    SCENARIO_CASES_MAX);
    } while (json_stream_accept(stream, ','));
    return json_stream_accept(stream, ']') ||
           json_stream_fail(stream, error, "expected ',' or ']'");
}

static bool read_member_value(struct report_reader *reader, const char *key, struct error *error)
{
    struct json_stream *stream = &reader->stream;
    if (json_object_get(reader->json, key))
        return json_stream_fail(stream, error, "the key \"%.60s\" is there twice", key);
    if (!json_stream_accept(stream, ':'))
        return json_stream_fail(stream, error, "expected ':'");
    if (strcmp(key, "cases") == 0 && json_stream_accept(stream, '['))
        return skim_cases(reader, error);
    json_t *value = json_stream_take(stream, error);
    return value && json_object_set_new(reader->json, key, value) == 0;
}

static bool read_head(struct report_reader *reader, struct error *error)
{
    struct json_stream *stream = &reader->stream;
    if (!json_stream_accept(stream, '{'))
        return json_stream_fail(stream, error,
                                "expected '{': a report is the JSON that `-o FILE` writes");
    if (json_stream_accept(stream, '}'))
        return true;
    do {
        /* After a trailing comma, the parser's own message has the hint. */
        if (json_stream_peek(stream) != '"' && json_stream_peek(stream) != '}')
            return json_stream_fail(stream, error, "expected a key in double quotes");
        json_t *key = json_stream_take(stream, error);
        bool read = key && read_member_value(reader, json_string_value(key), error);
        json_decref(key);
        if (!read)
            return false;
    } while (json_stream_accept(stream, ','));
    return json_stream_accept(stream, '}') ||
           json_stream_fail(stream, error, "expected ',' or '}'");
}

static bool check_kind(const struct field *head, const char *kind, const char *const *others)
{
    if (!*kind && json_object_get(head->value, "groups"))
        return field_fail(
            *head, "this is a scenario, not a report; `fogtrap run SCENARIO -o FILE` writes one");
    if (!*kind)
        return field_fail(*head, "this is not a fogtrap report: it has no \"kind\"");
    while (others && *others && strcmp(*others, kind) != 0)
        others++;
    if (strcmp(kind, "report") != 0 && !(others && *others))
        return field_fail(*head, "this is a %.40s, not a report", kind);
    struct field written = field_key(head, "version");
    int64_t version = 0;
    return field_required(written) && field_integer(written, 1, SEED_MAX, &version) &&
           (version == FORMAT_VERSION ||
            field_fail(written, "this fogtrap reads version %d; the file needs a newer one",
                       FORMAT_VERSION));
}

static bool check_head(struct report_reader *reader, const char *const *other_kinds,
                       struct error *error)
{
    struct report *report = &reader->report;
    struct field head = field_root(reader->json, reader->name, error),
                 cases = field_key(&head, "cases");
    reader->kind = json_text_at(reader->json, "kind");
    if (!check_kind(&head, reader->kind, other_kinds))
        return false;
    if (json_stream_peek(&reader->stream) != EOF)
        return json_stream_fail(&reader->stream, error,
                                "expected the end of the file; `fogtrap merge` joins reports");
    if (strcmp(reader->kind, "report") != 0)
        return true;
    if (!record_read(report_members, head, report, &report->arena) ||
        (!report->run.present &&
         !record_read(lean_run_members, head, &report->run, &report->arena)) ||
        !field_required(cases) || (!json_is_array(cases.value) && !field_list(cases)))
        return false;
    return (size_t)report->summary.totals.cases == reader->case_count ||
           field_fail(cases, "it holds %zu, but the summary counts %" PRId64, reader->case_count,
                      report->summary.totals.cases);
}

struct report_reader *report_open_input(struct input input, const char *const *other_kinds,
                                        struct error *error)
{
    struct report_reader *reader = must_calloc(1, sizeof *reader);
    reader->name = input.name = arena_clean(&reader->report.arena, span_of(input.name));
    reader->json = arena_keep(&reader->report.arena, json_object());
    reader->stream.input = input;
    if (!json_stream_start(&reader->stream, error) || !read_head(reader, error) ||
        !check_head(reader, other_kinds, error)) {
        report_close(reader);
        return NULL;
    }
    report_rewind(reader);
    return reader;
}

struct report_reader *report_open(const char *path, struct error *error)
{
    struct input input;
    if (input_open(&input, path, error))
        return report_open_input(input, NULL, error);
    input_close(&input);
    return NULL;
}

static bool check_summary(struct report_reader *reader, const struct field *head)
{
    bool compares = reader->found.compares;
    summary_finish(&reader->found, &reader->report.arena);
    if (!summary_check(field_key(head, "summary"), &reader->report.summary, &reader->found))
        return false;
    if (compares || !reader->report.summary.group_places)
        reader->report.summary = reader->found;
    return true;
}

static bool read_next(struct report_reader *reader, const struct case_result **result,
                      struct error *error)
{
    struct field head = field_root(reader->json, reader->name, error),
                 cases = field_key(&head, "cases");
    arena_free(&reader->result_arena);
    *result = NULL;
    if (reader->cases_read == reader->case_count)
        return check_summary(reader, &head);
    json_stream_accept(&reader->stream, ',');
    struct field written = field_item(&cases, reader->cases_read++);
    written.value = arena_keep(&reader->result_arena, json_stream_take(&reader->stream, error));
    if (!written.value || !case_result_read(written, &reader->result, &reader->result_arena))
        return false;
    if (!summary_has_group(&reader->found, reader->result.group))
        return field_fail(field_key(&written, "group"), "the summary has no such group");
    summary_add(&reader->found, &reader->result, &reader->report.arena);
    *result = &reader->result;
    return true;
}

static bool is_wanted(const struct report_reader *reader, const char *id)
{
    const char *const *glob = reader->globs;
    while (glob && *glob && !id_matches(id, *glob))
        glob++;
    return glob == reader->globs || *glob;
}

bool report_next(struct report_reader *reader, const struct case_result **result,
                 struct error *error)
{
    do {
        if (!read_next(reader, result, error))
            return false;
    } while (*result && !is_wanted(reader, (*result)->id));
    reader->cases_matched += *result != NULL;
    return reader->cases_matched > 0 || reader->case_count == 0 ||
           fail_input(error, "--case %s matches no case of %s; * matches any text",
                      reader->globs[0], reader->name);
}

bool report_check_all(struct report_reader *reader, struct error *error)
{
    const struct case_result *result;
    bool read;
    report_rewind(reader);
    reader->found.compares = true;
    while ((read = read_next(reader, &result, error)) && result)
        continue;
    report_rewind(reader);
    return read;
}

void report_rewind(struct report_reader *reader)
{
    summary_finish(&reader->found, &reader->report.arena);
    reader->found = summary_start(&reader->report.summary, &reader->report.arena);
    reader->stream.offset = reader->first_case;
    reader->cases_read = reader->cases_matched = 0;
}

void report_close(struct report_reader *reader)
{
    if (!reader)
        return;
    input_close(&reader->stream.input);
    arena_free(&reader->result_arena);
    arena_free(&reader->report.arena);
    free(reader);
}
