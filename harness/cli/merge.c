#include "cli/merge.h"

#include "cli/commands.h"
#include "os/output.h"
#include "report/merger.h"
#include "view/summary.h"
#include "view/terminal.h"

enum status merge_and_summarize(const char *const *paths, const char *output, struct error *error)
{
    struct merger merger = {0};
    bool merged = true;
    for (; merged && *paths; paths++)
        merged = merger_add(&merger, *paths, error);
    merged = merged && merger_finish(&merger, error) &&
             result_store_write_report(merger.store, output, error);
    if (merged && merger.repeats > 0)
        say(stderr, STYLE_WARNING, "Left out %zu repeated shard%s.\n", merger.repeats,
            merger.repeats == 1 ? "" : "s");
    enum status status =
        merged ? summary_print(terminal_beside(output), merger.head, merger.store) : error->status;
    merger_free(&merger);
    return status;
}

static enum status merge(const struct call *call, struct error *error)
{
    const char *output = call_value(call, "output");
    if (!output)
        error_set(error, STATUS_BAD_INPUT, "merge needs -o FILE, or -o - for standard output");
    if (!output || !output_check(output, error))
        return error->status;
    return merge_and_summarize(call->operands, output, error);
}

static const struct cli_option options[] = {
    {"output", 'o', "FILE", "write the whole report there; - is standard output"},
    {0},
};

const struct cli_command merge_command = {
    .name = "merge",
    .summary = "join the reports of a run's shards",
    .usage = "REPORT... -o FILE",
    .details = "Takes what `fogtrap run --shard I/N` wrote, in any order, and exits as the\n"
               "whole run would have.\n",
    .example = "fogtrap merge shard-*.json -o report.json",
    .options = options,
    .operands_min = 1,
    .operands_max = SIZE_MAX,
    .run = merge,
};
