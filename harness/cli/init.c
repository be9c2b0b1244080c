#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"
#include "game/game.h"
#include "os/files.h"
#include "view/terminal.h"

enum language {
    LANGUAGE_C,
    LANGUAGE_PYTHON,
};

static const char *const language_names[] = {"c", "python", NULL};
static const char *const language_suffixes[] = {"c", "py"};

struct copy {
    char name[64];
    struct buffer text;
    bool made;
};

static bool check_game(const char *typed, struct error *error)
{
    if (game_type_named(typed)->judge == JUDGE_BUILT_IN)
        return true;
    char **games = installed_names(FOGTRAP_DATA_DIR "/starters", ".c");
    struct buffer hint = {0};
    text_add_suggestion(&hint, typed, (const char *const *)games);
    error_set(error, STATUS_BAD_INPUT, "unknown game \"%s\"%s", typed, buffer_text(&hint));
    buffer_free(&hint);
    words_free(games);
    return false;
}

static bool read_bundled(struct copy *copy, const char *directory, const char *name,
                         const char *suffix, struct error *error)
{
    struct buffer relative = {0};
    buffer_printf(&relative, FOGTRAP_DATA_DIR "/%s/%s%s", directory, name, suffix);
    char *path = installed_path(buffer_text(&relative));
    bool read = file_read(path, SIZE_MAX, &copy->text);
    if (!read) {
        error_set_errno(error, path, "read this part of the install");
        error->status = STATUS_HARNESS;
    }
    free(path);
    buffer_free(&relative);
    return read;
}

/* O_EXCL leaves alone whatever has the name, a dangling link included. */
static bool write_unless_there(struct copy *copy, struct error *error)
{
    int fd = open(copy->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno == EEXIST || fail_errno(error, copy->name, "create it");
    copy->made = write_all(fd, buffer_span(&copy->text));
    copy->made &= close(fd) == 0;
    if (!copy->made) {
        error_set_errno(error, copy->name, "write it");
        unlink(copy->name);
    }
    return copy->made;
}

static void print_copy(const struct copy *copy, const char *purpose)
{
    if (copy->made)
        say(stdout, TONE_PLAIN, "wrote %s, %s\n", copy->name, purpose);
    else
        say(stdout, TONE_WARNING, "kept the %s that was here\n", copy->name);
}

static void print_next_steps(const char *game, enum language language)
{
    putchar('\n');
    say(stdout, TONE_STRONG, "Score it:\n");
    if (language == LANGUAGE_C) {
        say(stdout, TONE_PLAIN, "  cc -O2 -o %s %s.c\n", game, game);
        say(stdout, TONE_PLAIN, "  fogtrap run %s.json -- ./%s\n", game, game);
    } else {
        say(stdout, TONE_PLAIN, "  fogtrap run %s.json -- python3 %s.py\n", game, game);
    }
}

static enum status init(const struct call *call, struct error *error)
{
    const char *game = call->operands[0];
    int language = LANGUAGE_C;
    if (!check_game(game, error) ||
        !call_choice(call, "language", language_names, &language, error))
        return error->status;

    struct copy solver = {0}, scenario = {0};
    snprintf(solver.name, sizeof solver.name, "%s.%s", game, language_suffixes[language]);
    snprintf(scenario.name, sizeof scenario.name, "%s.json", game);
    bool done = read_bundled(&solver, "starters", solver.name, "", error) &&
                read_bundled(&scenario, "scenarios", game, "-contest.json", error) &&
                write_unless_there(&solver, error) && write_unless_there(&scenario, error);
    buffer_free(&solver.text);
    buffer_free(&scenario.text);
    if (done && !solver.made && !scenario.made)
        done = fail_input(error, "%s and %s are here already, and init overwrites nothing",
                          solver.name, scenario.name);
    if (!done)
        return error->status;
    print_copy(&solver, "a solver to start from");
    print_copy(&scenario, "the contest's scenario");
    print_next_steps(game, language);
    return STATUS_OK;
}

const struct cli_command init_command = {
    .name = "init",
    .summary = "copy a starter solver and a scenario into this directory",
    .usage = "cat|horse [--language c|python]",
    .details = "Writes GAME.c or GAME.py, and GAME.json. A file that is there already is kept.",
    .example = "fogtrap init horse --language python",
    .options =
        (const struct cli_option[]){
            {"language", 0, "c|python", "the solver's language (default: c)"},
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = init,
};
