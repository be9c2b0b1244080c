#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/history.h"
#include "game/game.h"
#include "os/files.h"
#include "view/terminal.h"

#define STARTERS FOGTRAP_DATA_DIR "/starters"
#define SCENARIOS FOGTRAP_DATA_DIR "/scenarios"
#define LANGUAGES "c|cpp|python|java|rust"

static const char *const language_names[] = {"c", "cpp", "python", "java", "rust", NULL};

/* In that order. A % stands for the game. */
static const struct language {
    const char *source, *build, *solver;
    bool starts_slowly;
} languages[] = {
    {"%.c", "cc -O2 -o % %.c", "./%", false},
    {"%.cpp", "c++ -O2 -o % %.cpp", "./%", false},
    {"%.py", NULL, "python3 %.py", true},
    /* A jar, since only a file that the command names goes into the solver's digest. */
    {"%.java", "javac -d %-classes %.java && jar cfe %.jar Main -C %-classes .",
     "java -Xmx256m -jar %.jar", true},
    {"%.rs", "rustc -O %.rs", "./%", false},
};

struct copy {
    const char *name, *bundled, *purpose;
    struct buffer text;
    bool made;
};

struct kit {
    const char *game;
    bool is_built_in;
    LIST(struct copy) copies;
    struct arena arena;
};

static bool check_game(const char *typed, struct error *error)
{
    char **games = installed_names(STARTERS, ".c");
    /* With none, the install is broken, and reading it says so. */
    bool known = !*games;
    for (char **game = games; *game; game++)
        known |= strcmp(*game, typed) == 0;
    if (!known) {
        struct buffer hint = {0};
        text_add_suggestion(&hint, typed, (const char *const *)games);
        error_set(error, STATUS_BAD_INPUT, "unknown game \"%s\"%s", typed, buffer_text(&hint));
        buffer_free(&hint);
    }
    words_free(games);
    return known;
}

static const char *fill_in(struct kit *kit, const char *pattern)
{
    struct buffer text = {0};
    for (; *pattern; pattern++)
        buffer_add(&text, *pattern == '%' ? span_of(kit->game) : (struct span){pattern, 1});
    return arena_take(&kit->arena, &text);
}

static void add_copy(struct kit *kit, const char *name, const char *bundled, const char *purpose)
{
    LIST_ADD(&kit->arena, kit->copies,
             (struct copy){.name = name, .bundled = bundled, .purpose = purpose});
}

static void add_starter(struct kit *kit, const char *name, const char *purpose)
{
    add_copy(kit, name, arena_printf(&kit->arena, STARTERS "/%s", name), purpose);
}

static void add_scenario(struct kit *kit)
{
    const char *name = fill_in(kit, "%.json"),
               *expected = fill_in(kit, SCENARIOS "/%-expected.json");
    char *path = installed_path(expected);
    if (is_file(path))
        add_copy(kit, name, expected,
                 fill_in(kit, "a copy of %-expected, for improving a solver; %-contest has the "
                              "contest's own rule"));
    else
        add_copy(kit, name, fill_in(kit, SCENARIOS "/%-contest.json"), "the contest's scenario");
    free(path);
}

static void add_problem(struct kit *kit)
{
    add_starter(kit, "external.json", "a scenario");
    add_starter(kit, "external_judge.py", "its judge, in Python");
    char **inputs = installed_names(STARTERS "/external_inputs", ".in");
    for (char **input = inputs; *input; input++)
        add_starter(kit, arena_printf(&kit->arena, "external_inputs/%s.in", *input), "a case");
    words_free(inputs);
}

static bool read_bundled(struct copy *copy, struct error *error)
{
    char *path = installed_path(copy->bundled);
    bool read = file_read(path, SIZE_MAX, &copy->text);
    if (!read) {
        error_set_errno(error, path, "read this part of the install");
        error->status = STATUS_HARNESS;
    }
    free(path);
    return read;
}

/* O_EXCL leaves alone whatever has the name, a dangling link included. */
static bool write_unless_there(struct copy *copy, struct error *error)
{
    if (!make_parent_directories(copy->name))
        return fail_errno(error, copy->name, "create its directory");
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

static bool copy_all(struct kit *kit, struct error *error)
{
    struct copy *copies = kit->copies.items;
    bool done = true, made_any = false;
    for (size_t i = 0; done && i < kit->copies.count; i++)
        done = read_bundled(&copies[i], error);
    for (size_t i = 0; i < kit->copies.count; i++) {
        done = done && write_unless_there(&copies[i], error);
        made_any |= copies[i].made;
        buffer_free(&copies[i].text);
    }
    return done &&
           (made_any || fail_input(error, "%s and %s are here already, and init overwrites nothing",
                                   copies[0].name, copies[1].name));
}

static void print_copy(const struct copy *copy)
{
    if (copy->made)
        say(stdout, TONE_PLAIN, "wrote %s, %s\n", copy->name, copy->purpose);
    else
        say(stdout, TONE_WARNING, "kept the %s that was here\n", copy->name);
}

static void print_next_steps(struct kit *kit, const struct language *language)
{
    putchar('\n');
    say(stdout, TONE_STRONG, "Score it:\n");
    if (language->build)
        say(stdout, TONE_PLAIN, "  %s\n", fill_in(kit, language->build));
    say(stdout, TONE_PLAIN, "  fogtrap run %s.json%s -- %s\n", kit->game,
        kit->is_built_in && language->starts_slowly ? " --reuse" : "",
        fill_in(kit, language->solver));
}

/* "c++" is nearer to "c" than to "cpp", so a suggestion would mislead. */
static bool choose_language(const struct call *call, int *language, struct error *error)
{
    const char *typed = call_value(call, "language");
    *language = typed && strcasecmp(typed, "c++") == 0 ? 1 : 0;
    return *language || call_choice(call, "language", language_names, language, error);
}

static enum status init(const struct call *call, struct error *error)
{
    struct kit kit = {.game = call->operands[0]};
    int language;
    if (!check_game(kit.game, error) || !choose_language(call, &language, error))
        return error->status;

    add_starter(&kit, fill_in(&kit, languages[language].source), "a solver to start from");
    kit.is_built_in = game_type_named(kit.game)->judge == JUDGE_BUILT_IN;
    if (kit.is_built_in)
        add_scenario(&kit);
    else
        add_problem(&kit);
    bool done = copy_all(&kit, error);
    if (done) {
        for (size_t i = 0; i < kit.copies.count; i++)
            print_copy(&kit.copies.items[i]);
        struct error trouble;
        if (!start_history(&trouble))
            say(stderr, TONE_WARNING, "Warning: runs will not be recorded: %s\n", trouble.text);
        print_next_steps(&kit, &languages[language]);
    }
    arena_free(&kit.arena);
    return done ? STATUS_OK : error->status;
}

const struct cli_command init_command = {
    .name = "init",
    .summary = "copy a starter solver and a scenario into this directory",
    .usage = "cat|horse|external [--language " LANGUAGES "]",
    .details =
        "Writes a solver and GAME.json, and prints the commands that build and score it. For\n"
        "external, it also writes a small problem's judge, in Python, and its inputs. A file\n"
        "that is there already is kept.",
    .example = "fogtrap init horse --language python",
    .options =
        (const struct cli_option[]){
            {"language", 0, LANGUAGES, "the solver's language (default: c)"},
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = init,
};
