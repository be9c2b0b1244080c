#include "scenario/keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "os/files.h"
#include "scenario/scenario.h"

bool keys_read_limits(struct field written, struct limits *limits)
{
    static const char *const keys[] = {"cpu_ms", "wall_ms", "memory_mb", NULL};
    return field_object(written, keys, NULL) &&
           field_integer(field_key(&written, "cpu_ms"), 1, LIMIT_MS_MAX, &limits->cpu_ms) &&
           field_integer(field_key(&written, "wall_ms"), 1, LIMIT_MS_MAX, &limits->wall_ms) &&
           field_integer(field_key(&written, "memory_mb"), 1, 1 << 30, &limits->memory_mb);
}

const char **keys_read_words(struct field written)
{
    if (json_is_string(written.value)) {
        field_complain(written, "expected an array of words, such as [\"./program\", \"-x\"], "
                                "found a string");
        return NULL;
    }
    size_t count = json_array_size(written.value);
    const char **words = must_calloc(count + 1, sizeof *words);
    bool fine = json_is_array(written.value) || field_list(written);
    for (size_t i = 0; fine && i < count; i++)
        fine = field_string(field_item(&written, i), &words[i]);
    if (fine)
        return words;
    free(words);
    return NULL;
}

bool keys_read_command(struct field written, const char *directory, struct command *command)
{
    if (!written.value)
        return true;
    const char **words = keys_read_words(written);
    bool fine = words && field_list(written) &&
                (command_find(command, words, directory, written.error) ||
                 field_fail(written, "%s", written.error->text));
    free(words);
    return fine;
}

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

bool keys_read_program(struct field written, const char *directory, struct command *command)
{
    return !written.value ||
           (keys_read_command(written, directory, command) && check_script(written, command));
}

bool keys_check_name(struct field field, const char *name)
{
    const char *fault = NULL;
    if (!*name)
        fault = "it is empty";
    else if (strchr(name, '/'))
        fault = "\"/\" separates the parts of an id";
    else if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        fault = "it would name a directory";
    else if (strlen(name) > SCENARIO_NAME_MAX)
        fault = "it is longer than the limit of 200 bytes";
    else if (!text_is_clean(name))
        fault = "it has a control character, or is not UTF-8";
    return !fault || field_fail(field, "\"%.60s\" cannot be a name: %s", name, fault);
}
