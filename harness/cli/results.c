#include "cli/results.h"

#include "base/figure.h"
#include "cli/inputs.h"
#include "os/output.h"
#include "report/merger.h"
#include "view/comparison_view.h"
#include "view/report_view.h"
#include "view/terminal.h"

bool deliver_comparison(const struct comparison *comparison, const char *output,
                        struct error *error)
{
    struct document document = comparison_view(comparison);
    terminal_show(terminal_beside(output), &document);
    json_t *json = file_to_json("comparison", comparison_members, comparison);
    bool written = !output || output_json(output, json, error);
    json_decref(json);
    return written;
}

enum status deliver_report(const struct report *report, struct result_store *store,
                           const char *output, struct error *error)
{
    if (output && !result_store_write(store, output, error))
        return error->status;
    struct document document = report_view(report, (struct slices){0});
    terminal_show(terminal_beside(output), &document);
    return summary_status(&report->summary);
}

enum status deliver_merged(const char *const *names, const char *output, struct error *error)
{
    struct merger merger = {0};
    struct manifest manifest = {0};
    bool merged = output_check(output, error);
    for (; merged && *names; names++) {
        struct report_reader *reader = open_report(*names, NULL, &manifest, error);
        merged = reader && merger_add(&merger, reader, error);
        report_close(reader);
    }
    merged = merged && merger_finish(&merger, error) &&
             manifest_check_not_input(&manifest, "-o", output, error);
    if (merged && merger.repeats > 0)
        say(stderr, TONE_WARNING, "Left out %s.\n",
            figure_count((double)merger.repeats, "repeated shard").text);
    enum status status =
        merged ? deliver_report(&merger.report, merger.store, output, error) : error->status;
    merger_free(&merger);
    manifest_free(&manifest);
    return status;
}
