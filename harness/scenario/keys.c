#include "scenario/keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "scenario/scenario.h"

bool keys_read_limits(struct field written, struct limits *limits)
{
    static const char *const keys[] = {"cpu_ms", "wall_ms", "memory_mb", NULL};
    return field_object(written, keys, NULL) &&
           field_integer(field_key(&written, "cpu_ms"), 1, LIMIT_MS_MAX, &limits->cpu_ms) &&
           field_integer(field_key(&written, "wall_ms"), 1, LIMIT_MS_MAX, &limits->wall_ms) &&
           field_integer(field_key(&written, "memory_mb"), 1, 1 << 30, &limits->memory_mb);
}

bool keys_read_command(struct field written, const char *directory, struct command *command)
{
    if (!written.value)
        return true;
    if (json_is_string(written.value))
        return field_fail(written, "expected an array of words, such as [\"./program\", \"-x\"], "
                                   "found a string");
    if (!field_list(written))
        return false;
    size_t count = json_array_size(written.value);
    const char **words = must_calloc(count + 1, sizeof *words);
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++)
        fine = field_string(field_item(&written, i), &words[i]);
    if (fine && !command_find(command, words, directory, written.error))
        fine = field_fail(written, "%s", written.error->text);
    free(words);
    return fine;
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
