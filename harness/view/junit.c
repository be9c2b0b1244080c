#include "view/junit.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/report.h"

struct tally {
    size_t tests, failures, errors;
    double seconds;
};

/* A suite's tag holds its counts, so they are taken in a pass of their own. */
struct census {
    struct tally all, *suites;
    size_t suite_count;
};

static double seconds_of(const json_t *item)
{
    return json_number_at(json_object_get(item, "usage"), "wall_ms") / 1000;
}

static void tally_add(struct tally *tally, const json_t *item)
{
    const char *verdict = json_text_at(item, "verdict");
    tally->tests++;
    if (strcmp(verdict, "JE") == 0)
        tally->errors++;
    else if (strcmp(verdict, "AC") != 0)
        tally->failures++;
    tally->seconds += seconds_of(item);
}

static bool take_census(struct census *census, struct report_reader *reader, struct error *error)
{
    json_t *item, *group = NULL;
    bool read;
    while ((read = report_next(reader, &item, error)) && item) {
        if (!group || !json_equal(group, json_object_get(item, "group"))) {
            json_decref(group);
            group = json_incref(json_object_get(item, "group"));
            census->suites =
                must_realloc(census->suites, ++census->suite_count, sizeof *census->suites);
            census->suites[census->suite_count - 1] = (struct tally){0};
        }
        tally_add(&census->suites[census->suite_count - 1], item);
        tally_add(&census->all, item);
    }
    json_decref(group);
    report_rewind(reader);
    return read;
}

/* XML cannot hold most control characters even as references, so the text is cleaned first. */
static void put_text(FILE *out, const char *text)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    struct buffer clean = {0};
    text_add_clean(&clean, span_of(text));
    for (const char *at = buffer_text(&clean); *at;) {
        size_t plain = strcspn(at, special);
        fwrite(at, 1, plain, out);
        at += plain;
        if (*at)
            fputs(entities[strchr(special, *at++) - special], out);
    }
    buffer_free(&clean);
}

static void put_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    put_text(out, value);
    fputc('"', out);
}

static void open_suite(FILE *out, const char *tag, const char *name, const struct tally *tally)
{
    fputs(tag, out);
    put_attribute(out, "name", name);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n", tally->tests,
            tally->failures, tally->errors, tally->seconds);
}

static void put_lines(FILE *out, const char *title, const json_t *lines)
{
    if (json_array_size(lines) > 0)
        fprintf(out, "\n%s:\n", title);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        fputs("  ", out);
        put_text(out, json_string_value(json_array_get(lines, i)));
        fputc('\n', out);
    }
}

/* The solver's lines stay out of <system-out> and <system-err>, where CI servers would take
 * [[ATTACHMENT|path]] for an order to publish a file. */
static void put_failure(FILE *out, const json_t *head, const json_t *item)
{
    const char *verdict = json_text_at(item, "verdict"), *message = json_text_at(item, "message");
    const char *tag = strcmp(verdict, "JE") == 0 ? "error" : "failure";
    struct buffer title = {0}, again = {0};
    buffer_printf(&title, "%s %s: %s", verdict, json_text_at(item, "reason"), message);
    report_add_again(&again, head, json_text_at(item, "id"), "");

    fprintf(out, "      <%s type=\"%s\"", tag, verdict);
    put_attribute(out, "message", buffer_text(&title));
    fputc('>', out);
    put_text(out, buffer_text(&title));
    fputs("\nagain: ", out);
    put_text(out, buffer_text(&again));
    fputc('\n', out);
    put_lines(out, "dialogue", json_object_get(item, "dialogue"));
    put_lines(out, "standard error", json_object_get(item, "stderr"));
    fprintf(out, "</%s>\n", tag);
    buffer_free(&title);
    buffer_free(&again);
}

static void put_pass(FILE *out, const json_t *item)
{
    fprintf(out, "      <system-out>score %.15g", json_number_at(item, "score"));
    if (json_is_number(json_object_get(item, "cost")))
        fprintf(out, ", cost %.15g", json_number_at(item, "cost"));
    if (json_is_number(json_object_get(item, "reference_cost")))
        fprintf(out, ", reference cost %.15g", json_number_at(item, "reference_cost"));
    fputs("</system-out>\n", out);
}

static void put_case(FILE *out, const json_t *head, const json_t *item)
{
    /* Jenkins shows what is before the last dot as a package. */
    fputs("    <testcase classname=\"", out);
    put_text(out, json_text_at(json_object_get(head, "scenario"), "name"));
    fputc('.', out);
    put_text(out, json_text_at(item, "group"));
    fputc('"', out);
    put_attribute(out, "name", json_text_at(item, "id"));
    fprintf(out, " time=\"%.3f\">\n", seconds_of(item));
    if (strcmp(json_text_at(item, "verdict"), "AC") == 0)
        put_pass(out, item);
    else
        put_failure(out, head, item);
    fputs("    </testcase>\n", out);
}

static bool put_suite(FILE *out, struct report_reader *reader, const struct tally *tally,
                      struct error *error)
{
    for (size_t i = 0; i < tally->tests; i++) {
        json_t *item;
        if (!report_next(reader, &item, error))
            return false;
        if (i == 0)
            open_suite(out, "  <testsuite", json_text_at(item, "group"), tally);
        put_case(out, report_reader_head(reader), item);
    }
    fputs("  </testsuite>\n", out);
    return true;
}

bool junit_write(FILE *out, struct report_reader *reader, struct error *error)
{
    struct census census = {0};
    bool read = take_census(&census, reader, error);
    if (read) {
        const json_t *scenario = json_object_get(report_reader_head(reader), "scenario");
        fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
        open_suite(out, "<testsuites", json_text_at(scenario, "name"), &census.all);
        for (size_t i = 0; read && i < census.suite_count; i++)
            read = put_suite(out, reader, &census.suites[i], error);
        fputs("</testsuites>\n", out);
    }
    free(census.suites);
    return read;
}
