#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "os/output.h"
#include "view/csv.h"
#include "view/html.h"
#include "view/junit.h"
#include "view/markdown.h"

struct format {
    const char *name, *extension;
    bool takes_comparison;
    bool (*write)(FILE *out, struct report_reader *reader, struct error *error);
};

static const struct format formats[] = {
    {"html", ".html", true, html_write},
    {"junit", ".xml", false, junit_write},
    {"markdown", ".md", true, markdown_write},
    {"csv", ".csv", false, csv_write},
};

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

static bool write_file(const struct format *format, struct report_reader *reader, const char *path,
                       struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (format->write(output.file, reader, error))
        return output_commit(&output, error);
    output_abandon(&output);
    return false;
}

static enum status export_report(const struct call *call, struct error *error)
{
    const char *source = call->operands[0];
    const char *path = call_value(call, "output") ? call_value(call, "output") : "-";
    const struct format *format = choose_format(call, path, error);
    if (!format || !output_check_not_input(path, call->operands, error))
        return error->status;
    struct report_reader *reader =
        format->takes_comparison ? report_open_any(source, error) : report_open(source, error);
    bool written = reader && write_file(format, reader, path, error);
    report_close(reader);
    return written ? STATUS_OK : error->status;
}

static const struct cli_option options[] = {
    {"format", 'f', "FORMAT", "html, junit, markdown or csv (default: by FILE's extension)"},
    {"output", 'o', "FILE", "write there, and not to standard output"},
    {0},
};

const struct cli_command export_command = {
    .name = "export",
    .summary = "turn a report into HTML, JUnit XML, Markdown or CSV",
    .usage = "REPORT --format FORMAT [-o FILE]",
    .details = "HTML and Markdown also take the file that compare, gate or race writes.\n",
    .example = "fogtrap export report.json --format junit -o junit.xml",
    .options = options,
    .operands_min = 1,
    .operands_max = 1,
    .run = export_report,
};
