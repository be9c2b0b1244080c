#include "report/report_writer.h"

#include <string.h>

#include "base/json.h"

bool report_writer_open(struct report_writer *writer, const struct report *report, const char *path,
                        struct error *error)
{
    if (!output_open(&writer->output, path, error))
        return false;
    struct buffer text = {0};
    json_t *head = file_to_json("report", report_members, report);
    json_add_indented(&text, head);
    buffer_truncate(&text, text.size - strlen("\n}"));
    fprintf(writer->output.file, "%s,\n  \"cases\": [", buffer_text(&text));
    writer->separator = "\n    ";
    json_decref(head);
    buffer_free(&text);
    return true;
}

void report_writer_add(struct report_writer *writer, struct span json)
{
    fputs(writer->separator, writer->output.file);
    fwrite(json.data, 1, json.size, writer->output.file);
    writer->separator = ",\n    ";
}

bool report_writer_commit(struct report_writer *writer, struct error *error)
{
    fputs("\n  ]\n}\n", writer->output.file);
    return output_commit(&writer->output, error);
}
