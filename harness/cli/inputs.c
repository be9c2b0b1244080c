#include "cli/inputs.h"

#include <inttypes.h>
#include <unistd.h>

#include "history/run_names.h"
#include "history/stored_report.h"

bool names_a_run(const char *name)
{
    return name[0] == '@' && access(name, F_OK) != 0;
}

void protect_history(struct manifest *manifest)
{
    char *path = database_find();
    if (path)
        manifest_add_file(manifest, path);
    free(path);
}

/* The input's name lasts until the next call; a reader copies it. */
static bool open_run(struct input *input, const char *name, struct wanted_cases wanted,
                     struct error *error)
{
    static char label[32];
    *input = (struct input){.fd = -1, .pipe = -1};
    struct database database;
    struct history history = {0};
    if (!database_open(&database, DATABASE_READ, error))
        error_set(error, error->status, "%s: %s", name, error->text);
    const struct past_run *run =
        history_load(&history, &database) ? run_named(&history, name, wanted, error) : NULL;
    bool opened =
        run ? stored_report_open(&database, run->number, input) : database_give_up(&database);
    snprintf(label, sizeof label, "@%" PRId64, run ? run->number : 0);
    input->name = label;
    arena_free(&history.arena);
    return database_close(&database) && opened;
}

static bool open_wanted(struct input *input, const char *name, struct wanted_cases wanted,
                        struct manifest *manifest, struct error *error)
{
    if (manifest) {
        manifest_add_file(manifest, name);
        protect_history(manifest);
    }
    return names_a_run(name) ? open_run(input, name, wanted, error)
                             : input_open(input, name, error);
}

bool open_input(struct input *input, const char *name, struct manifest *manifest,
                struct error *error)
{
    return open_wanted(input, name, (struct wanted_cases){0}, manifest, error);
}

static struct report_reader *read_wanted(const char *name, const char *const *other_kinds,
                                         struct wanted_cases wanted, struct manifest *manifest,
                                         struct error *error)
{
    struct input input;
    if (open_wanted(&input, name, wanted, manifest, error))
        return report_open_input(input, other_kinds, error);
    input_close(&input);
    return NULL;
}

struct report_reader *open_report(const char *name, const char *const *other_kinds,
                                  struct manifest *manifest, struct error *error)
{
    return read_wanted(name, other_kinds, (struct wanted_cases){0}, manifest, error);
}

struct report_reader *open_report_for(const struct scenario *scenario, const char *name,
                                      struct manifest *manifest, struct error *error)
{
    return read_wanted(name, NULL, (struct wanted_cases){.scenario = scenario}, manifest, error);
}

bool open_reports(struct report_reader **readers, const char *const *names,
                  struct manifest *manifest, struct error *error)
{
    struct wanted_cases wanted = {0};
    for (size_t i = 0; names[i]; i++) {
        if (names_a_run(names[i]) && run_name_is_relative(names[i]))
            continue;
        if (!(readers[i] = open_report(names[i], NULL, manifest, error)))
            return false;
        wanted.report = wanted.report ? wanted.report : readers[i];
    }
    for (size_t i = 0; names[i]; i++) {
        if (!readers[i] && !(readers[i] = read_wanted(names[i], NULL, wanted, manifest, error)))
            return false;
    }
    return true;
}
