#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "compare/breakdown.h"
#include "os/output.h"
#include "view/comparison_view.h"
#include "view/csv.h"
#include "view/html.h"
#include "view/junit.h"
#include "view/markdown.h"
#include "view/report_view.h"
#include "view/tuning_view.h"

/* A format has one of the two writers. */
struct format {
    const char *name, *extension;
    bool (*write_document)(FILE *out, const struct document *document, struct report_reader *reader,
                           struct error *error);
    bool (*write_cases)(FILE *out, struct report_reader *reader, struct error *error);
};

static bool write_markdown(FILE *out, const struct document *document, struct report_reader *reader,
                           struct error *error)
{
    (void)reader, (void)error;
    markdown_write(out, document);
    return true;
}

static const struct format formats[] = {
    {"html", ".html", html_write, NULL},
    {"junit", ".xml", NULL, junit_write},
    {"markdown", ".md", write_markdown, NULL},
    {"csv", ".csv", NULL, csv_write},
};

static bool write_report_view(FILE *out, const struct format *format, struct report_reader *reader,
                              const char *const *keys, struct error *error)
{
    struct breakdown breakdown;
    bool written = breakdown_make(&breakdown, reader,
                                  *keys ? keys : (const char *const[]){"family", NULL}, error);
    if (written) {
        struct document document = report_view(
            &breakdown.report,
            *keys || breakdown.slices.count > 1 ? breakdown.slices : (struct slices){0});
        written = format->write_document(out, &document, reader, error);
        arena_free(&document.arena);
    }
    arena_free(&breakdown.report.arena);
    return written;
}

static bool write_format(FILE *out, const struct format *format, struct report_reader *reader,
                         const char *const *keys, struct error *error)
{
    bool is_report = strcmp(reader->kind, "report") == 0;
    if (*keys && !(is_report && format->write_document))
        return fail_input(error, "--by goes with a report, as HTML or Markdown");
    if (!format->write_document)
        return format->write_cases(out, reader, error);
    if (is_report)
        return write_report_view(out, format, reader, keys, error);
    bool is_tuning = strcmp(reader->kind, "tuning") == 0;
    struct comparison comparison;
    struct tuning tuning;
    struct field root = field_root(reader->json, reader->name, error);
    if (is_tuning ? !record_read(tuning_members, root, &tuning, &reader->report.arena)
                  : !record_read(comparison_members, root, &comparison, &reader->report.arena))
        return false;
    struct document document = is_tuning ? tuning_view(&tuning) : comparison_view(&comparison);
    bool written = format->write_document(out, &document, NULL, error);
    arena_free(&document.arena);
    return written;
}

static const struct format *choose_format(const struct call *call, const char *path,
                                          struct error *error)
{
    const char *names[COUNT_OF(formats) + 1] = {0}, *extension = strrchr(path, '.');
    int chosen = -1;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        names[i] = formats[i].name;
        if (extension && strcasecmp(extension, formats[i].extension) == 0)
            chosen = (int)i;
    }
    if (!call_choice(call, "format", names, &chosen, error))
        return NULL;
    if (chosen >= 0)
        return &formats[chosen];
    struct buffer known = {0};
    text_add_suggestion(&known, "", names);
    error_set(error, STATUS_BAD_INPUT, "export needs --format%s", buffer_text(&known));
    buffer_free(&known);
    return NULL;
}

static bool write_file(const struct format *format, struct report_reader *reader,
                       const char *const *keys, const char *path, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (write_format(output.file, format, reader, keys, error))
        return output_commit(&output, error);
    output_abandon(&output);
    return false;
}

static enum status export_report(const struct call *call, struct error *error)
{
    static const char *const other_kinds[] = {"comparison", "tuning", NULL};
    const char *path = call_value(call, "output") ? call_value(call, "output") : "-";
    const struct format *format = choose_format(call, path, error);
    if (!format)
        return error->status;
    struct manifest manifest = {0};
    struct report_reader *reader = open_report(
        call->operands[0], format->write_document ? other_kinds : NULL, &manifest, error);
    bool written = reader && manifest_check_not_input(&manifest, "-o", path, error) &&
                   write_file(format, reader, call_values(call, "by"), path, error);
    report_close(reader);
    manifest_free(&manifest);
    return written ? STATUS_OK : error->status;
}

static const struct cli_option options[] = {
    {"format", 'f', "FORMAT", "html, junit, markdown or csv (default: by FILE's extension)"},
    {"by", 0, "KEY", "slice a report by this, and not by family; may be repeated"},
    {"output", 'o', "FILE", "write there, and not to standard output"},
    {0},
};

const struct cli_command export_command = {
    .name = "export",
    .summary = "turn a report into HTML, JUnit XML, Markdown or CSV",
    .usage = "REPORT --format FORMAT [-o FILE]",
    .details = "HTML and Markdown also take the file that compare, gate, race or tune writes.\n",
    .example = "fogtrap export report.json --format junit -o junit.xml",
    .options = options,
    .operands_min = 1,
    .operands_max = 1,
    .run = export_report,
};
