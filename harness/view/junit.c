#include "view/junit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct tally {
    size_t tests, failures, errors;
    double seconds;
};

/* A suite's tag holds its counts, so they are taken in a pass of their own. */
struct suites {
    struct tally all;
    LIST(struct tally) each;
    struct arena arena;
};

static double seconds_of(const struct case_result *result)
{
    return isnan(result->usage.wall_ms) ? 0 : result->usage.wall_ms / 1000;
}

static void tally_add(struct tally *tally, const struct case_result *result)
{
    tally->tests++;
    if (result->verdict == VERDICT_JE)
        tally->errors++;
    else if (result->verdict != VERDICT_AC)
        tally->failures++;
    tally->seconds += seconds_of(result);
}

static bool count_suites(struct suites *suites, struct report_reader *reader, struct error *error)
{
    const struct case_result *result;
    bool read;
    for (const char *group = NULL; (read = report_next(reader, &result, error)) && result;) {
        if (!group || strcmp(group, result->group) != 0) {
            group = arena_printf(&suites->arena, "%s", result->group);
            LIST_ADD(&suites->arena, suites->each, (struct tally){0});
        }
        tally_add(&suites->each.items[suites->each.count - 1], result);
        tally_add(&suites->all, result);
    }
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

static void put_lines(FILE *out, const char *title, struct texts lines)
{
    if (lines.count > 0)
        fprintf(out, "\n%s:\n", title);
    for (size_t i = 0; i < lines.count; i++) {
        fputs("  ", out);
        put_text(out, lines.items[i]);
        fputc('\n', out);
    }
}

/* The solver's lines stay out of <system-out> and <system-err>, where CI servers would take
 * [[ATTACHMENT|path]] for an order to publish a file. */
static void put_failure(FILE *out, const struct report *report, const struct case_result *result)
{
    struct arena arena = {0};
    const char *tag = result->verdict == VERDICT_JE ? "error" : "failure";
    const char *title = case_result_describe(result, &arena);
    fprintf(out, "      <%s type=\"%s\"", tag, verdict_names[result->verdict]);
    put_attribute(out, "message", title);
    fputc('>', out);
    put_text(out, title);
    fputs("\nagain: ", out);
    put_text(out, report_again(report, result->id, "", &arena));
    fputc('\n', out);
    put_lines(out, "dialogue", result->dialogue);
    put_lines(out, "standard error", result->errors);
    fprintf(out, "</%s>\n", tag);
    arena_free(&arena);
}

static void put_pass(FILE *out, const struct case_result *result)
{
    fprintf(out, "      <system-out>score %.15g", result->score);
    if (!isnan(result->cost))
        fprintf(out, ", cost %.15g", result->cost);
    if (!isnan(result->reference_cost))
        fprintf(out, ", reference cost %.15g", result->reference_cost);
    fputs("</system-out>\n", out);
}

static void put_case(FILE *out, const struct report *report, const struct case_result *result)
{
    /* Jenkins shows what is before the last dot as a package. */
    fputs("    <testcase classname=\"", out);
    put_text(out, report->scenario.name);
    fputc('.', out);
    put_text(out, result->group);
    fputc('"', out);
    put_attribute(out, "name", result->id);
    fprintf(out, " time=\"%.3f\">\n", seconds_of(result));
    if (result->verdict == VERDICT_AC)
        put_pass(out, result);
    else
        put_failure(out, report, result);
    fputs("    </testcase>\n", out);
}

static bool put_suite(FILE *out, struct report_reader *reader, const struct tally *tally,
                      struct error *error)
{
    for (size_t i = 0; i < tally->tests; i++) {
        const struct case_result *result;
        if (!report_next(reader, &result, error))
            return false;
        if (i == 0)
            open_suite(out, "  <testsuite", result->group, tally);
        put_case(out, &reader->report, result);
    }
    fputs("  </testsuite>\n", out);
    return true;
}

bool junit_write(FILE *out, struct report_reader *reader, struct error *error)
{
    struct suites suites = {0};
    bool read = count_suites(&suites, reader, error);
    if (read) {
        fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
        open_suite(out, "<testsuites", reader->report.scenario.name, &suites.all);
        for (size_t i = 0; read && i < suites.each.count; i++)
            read = put_suite(out, reader, &suites.each.items[i], error);
        fputs("</testsuites>\n", out);
    }
    arena_free(&suites.arena);
    return read;
}
