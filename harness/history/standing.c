#include "history/standing.h"

#include <inttypes.h>
#include <unistd.h>

#include "history/history_view.h"
#include "history/recording.h"
#include "history/steps.h"
#include "os/files.h"

/* The same bytes as -o writes. */
static struct report_reader *read_back(struct result_store *store, struct error *error)
{
    struct input input = {.name = "the report", .fd = anonymous_file(), .pipe = -1};
    struct output output = {.path = temporary_directory(),
                            .file = input.fd < 0 ? NULL : fdopen(dup(input.fd), "w")};
    if (output.file ? result_store_write_to(store, output, error)
                    : fail_errno(error, output.path, "write there"))
        return report_open_input(input, NULL, error);
    input_close(&input);
    return NULL;
}

/* The best of the other runs of its cases, or NULL. */
static const struct past_run *best_of_others(const struct history *before,
                                             const struct history *after,
                                             const struct past_run *run)
{
    const struct past_run *best = history_best(run->best ? before : after, run);
    return best && best->number != run->number ? best : NULL;
}

bool standing_record(struct document *document, struct result_store *store, bool may_be_known,
                     struct error *error)
{
    struct report_reader *reader = read_back(store, error);
    if (!reader)
        return false;
    struct database database;
    struct history before = {0}, after = {0};
    database_open(&database, DATABASE_WRITE, error);
    history_load(&before, &database);
    struct recorded recorded = recording_add(&database, reader, may_be_known);
    history_load(&after, &database);
    steps_update(&after, &database);
    const struct past_run *run = history_find(&after, recorded.number);
    if (run && recorded.was_known) {
        document_say(document, TONE_PLAIN, "The history has this run already, as @%" PRId64 ".",
                     run->number);
    } else if (run) {
        const struct past_run *best = best_of_others(&before, &after, run);
        struct run_step against_best = {0};
        if (best && best->number != run->step.previous && run->unjudged == 0)
            against_best = step_between(&database, best, run, &after.arena);
        *document = standing_view(run, &against_best);
    }
    report_close(reader);
    arena_free(&before.arena);
    arena_free(&after.arena);
    return database_close(&database);
}
