#include <stdlib.h>

#include "base/json.h"
#include "cli/commands.h"
#include "os/files.h"
#include "view/terminal.h"

enum {
    NAME_COLUMNS = 20
};

/* NULL if it cannot be read: a name without its description is still worth listing. */
static json_t *load_bundled(const char *directory, const char *name)
{
    struct buffer relative = {0};
    buffer_printf(&relative, "%s/%s.json", directory, name);
    char *path = installed_path(buffer_text(&relative));
    json_t *json = json_load_file(path, 0, NULL);
    free(path);
    buffer_free(&relative);
    return json;
}

static void print_row(const char *mark, const char *name, const char *description)
{
    say(stdout, TONE_PLAIN, "  %s%-*s %s\n", mark, NAME_COLUMNS - (*mark != '\0'), name,
        description);
}

static void print_scenarios(char **names)
{
    say(stdout, TONE_STRONG, "Scenarios\n");
    for (; *names; names++) {
        json_t *scenario = load_bundled(FOGTRAP_DATA_DIR "/scenarios", *names);
        print_row("", *names, json_text_at(scenario, "description"));
        json_decref(scenario);
    }
}

static void print_solvers(char **names)
{
    json_t *descriptions = load_bundled(FOGTRAP_DATA_DIR "/solvers", "descriptions");
    putchar('\n');
    say(stdout, TONE_STRONG, "Solvers\n");
    for (; *names; names++)
        print_row("@", *names, json_text_at(descriptions, *names));
    json_decref(descriptions);
}

static enum status list(const struct call *call, struct error *error)
{
    (void)call;
    char **scenarios = installed_names(FOGTRAP_DATA_DIR "/scenarios", ".json");
    char **solvers = installed_names(FOGTRAP_SOLVER_DIR, "");
    bool found = *scenarios || *solvers;
    if (found) {
        print_scenarios(scenarios);
        print_solvers(solvers);
    } else {
        error_set(error, STATUS_HARNESS,
                  "no bundled files: the program's bin/ needs %s and %s beside it",
                  FOGTRAP_DATA_DIR, FOGTRAP_SOLVER_DIR);
    }
    words_free(scenarios);
    words_free(solvers);
    return found ? STATUS_OK : STATUS_HARNESS;
}

const struct cli_command list_command = {
    .name = "list",
    .summary = "show the bundled scenarios and solvers",
    .usage = "",
    .example = "fogtrap list",
    .options = (const struct cli_option[]){{0}},
    .run = list,
};
