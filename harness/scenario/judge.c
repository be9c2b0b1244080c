#include "scenario/judge.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/json.h"
#include "base/text.h"
#include "os/files.h"
#include "scenario/keys.h"

const char *const objective_names[] = {"minimize", "maximize", NULL};
static const char *const protocol_names[] = {"kattis", "testlib", "plain", NULL};

/* An interpreter answers a missing script with an exit code that would pass for a rejection. */
static bool check_script(struct field written, const struct command *command)
{
    size_t place = 1;
    while (command->words[place] && command->words[place][0] == '-')
        place++;
    const char *word = command->words[place];
    if (!word || strpbrk(word, " \n") || !has_script_suffix(word))
        return true;
    char *path = path_join(command->directory, word);
    bool found = is_file(path);
    free(path);
    return found || field_fail(field_item(&written, place), "%s: no such file in %s", word,
                               command->directory);
}

static bool read_program(struct field written, const char *directory, struct command *command)
{
    return !written.value ||
           (keys_read_command(written, directory, command) && check_script(written, command));
}

bool judge_read(struct field written, const char *directory, const struct limits *solver_limits,
                struct judge *judge)
{
    static const char *const keys[] = {"command", "protocol", "objective",
                                       "checker", "limits",   NULL};
    int protocol = 0, objective = OBJECTIVE_UNSTATED;
    int64_t default_ms = MAX(10000, solver_limits->wall_ms);
    judge->limits = (struct limits){default_ms, default_ms, 4096};
    if (!field_required(written) || !field_object(written, keys, NULL) ||
        !field_required(field_key(&written, "command")) ||
        !field_required(field_key(&written, "protocol")) ||
        !field_choice(field_key(&written, "protocol"), protocol_names, &protocol) ||
        !field_choice(field_key(&written, "objective"), objective_names, &objective) ||
        !keys_read_limits(field_key(&written, "limits"), &judge->limits))
        return false;
    judge->protocol = protocol;
    judge->has_objective = objective != OBJECTIVE_UNSTATED;
    judge->maximize = objective == OBJECTIVE_MAXIMIZE;
    struct field checker = field_key(&written, "checker");
    if (checker.value && protocol != PROTOCOL_TESTLIB)
        return field_fail(checker, "only the protocol \"testlib\" has a checker");
    return read_program(field_key(&written, "command"), directory, &judge->command) &&
           read_program(checker, directory, &judge->checker);
}

/* The programs count by their words: the same judge, compiled on another machine, is the same. */
uint64_t judge_hash(uint64_t hash, const struct judge *judge)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s %d ", protocol_names[judge->protocol], judge->maximize);
    command_add_quoted(&text, &judge->command);
    buffer_add_byte(&text, '\n');
    if (judge->checker.words)
        command_add_quoted(&text, &judge->checker);
    hash = hash_add(hash, buffer_span(&text));
    buffer_free(&text);
    return hash;
}

static size_t stem_size_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (size_t)(dot - name) : strlen(name);
}

char *judge_answer_path(const char *input)
{
    const char *name = path_name(input);
    struct buffer path = {0};
    buffer_printf(&path, "%.*s.ans", (int)(name - input + stem_size_of(name)), input);
    return buffer_detach(&path);
}

void judge_list_files(const json_t *recipe, const char *directory, struct manifest *manifest)
{
    if (!json_object_get(recipe, "inputs"))
        return;
    char *input = path_join(directory, json_text_at(recipe, "inputs")),
         *answer = judge_answer_path(input);
    manifest_add_file(manifest, input);
    manifest_add_file(manifest, answer);
    free(input);
    free(answer);
}

/* `path` is absolute, and `shown` is the end of it that the scenario would write. */
static bool add_input(struct field inputs, const char *path, const char *shown, json_t *found)
{
    const char *name = path_name(path);
    char *answer = judge_answer_path(path);
    uint64_t hash = HASH_START;
    bool readable = file_hash(path, &hash);
    hash = hash_add(hash, (struct span){"\0answer", 7});
    readable = readable && (file_hash(answer, &hash) || errno == ENOENT);
    int failure = errno;
    free(answer);
    if (!readable)
        return field_fail(inputs, "cannot read %s or its answer: %s", shown, strerror(failure));
    json_t *input = json_pack("{ss%s{ssss}}", "stem", name, stem_size_of(name), "recipe", "inputs",
                              shown, "digest", digest_of(hash).text);
    return input ? json_array_append_new(found, input) == 0
                 : field_fail(inputs, "the name of %s is not UTF-8", shown);
}

static bool add_matches(struct field inputs, const char *pattern, const char *directory,
                        json_t *found)
{
    size_t prefix = pattern[0] == '/' ? 0 : strlen(directory) + 1;
    struct buffer escaped = {0};
    text_add_glob_literal(&escaped, directory);
    char *literal = path_join(directory, pattern);
    char *whole = path_join(buffer_text(&escaped), pattern);
    glob_t matches = {0};
    bool fine = true;
    /* A pasted setup names one file, whatever characters its name has. */
    if (is_file(literal))
        fine = add_input(inputs, literal, pattern, found);
    else
        glob(whole, 0, NULL, &matches);
    for (size_t i = 0; fine && i < matches.gl_pathc; i++) {
        if (is_file(matches.gl_pathv[i]))
            fine = add_input(inputs, matches.gl_pathv[i], matches.gl_pathv[i] + prefix, found);
    }
    globfree(&matches);
    free(whole);
    free(literal);
    buffer_free(&escaped);
    return fine && (json_array_size(found) > 0 ||
                    field_fail(inputs, "\"%s\" matches no file in %s", pattern, directory));
}

static bool check_digest(struct field field, const json_t *found)
{
    const char *digest = NULL;
    const json_t *recipe = json_object_get(json_array_get(found, 0), "recipe");
    return field_string(field, &digest) &&
           (!digest || strcmp(digest, json_text_at(recipe, "digest")) == 0 ||
            field_fail(field, "%s or its answer has changed; remove this key to play it as it is",
                       json_text_at(recipe, "inputs")));
}

json_t *judge_read_inputs(const struct field *written, const char *directory)
{
    struct field inputs = field_key(written, "inputs");
    const char *pattern = "";
    json_t *found = json_array();
    if (field_required(inputs) && field_string(inputs, &pattern) &&
        add_matches(inputs, pattern, directory, found) &&
        check_digest(field_key(written, "digest"), found))
        return found;
    json_decref(found);
    return NULL;
}

void judge_free(struct judge *judge)
{
    command_free(&judge->command);
    command_free(&judge->checker);
}
