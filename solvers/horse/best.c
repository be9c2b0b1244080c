/* @horse-best [NAME=VALUE]...: the planner, with the best constants known or those given. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "planner/planner.h"

enum {
    EXIT_USAGE = 2
};

static struct constants constants = {
#define CONSTANT(name, least, most, reference, best) .name = (best),
#include "planner/constants.def"
#undef CONSTANT
};

static const struct setting {
    const char *name;
    double least, most, *value;
} SETTINGS[] = {
#define CONSTANT(name, least, most, ...) {#name, least, most, &constants.name},
#include "planner/constants.def"
#undef CONSTANT
    {0},
};

static bool set(const struct setting *setting, const char *text)
{
    char *end;
    *setting->value = strtod(text, &end);
    if (end > text && !*end && *setting->value >= setting->least &&
        *setting->value <= setting->most)
        return true;
    fprintf(stderr, "horse-best: %s must be a number from %g to %g, not \"%s\"\n", setting->name,
            setting->least, setting->most, text);
    return false;
}

static bool apply(const char *argument)
{
    for (const struct setting *setting = SETTINGS; setting->name; setting++) {
        size_t length = strlen(setting->name);
        if (strncmp(argument, setting->name, length) == 0 && argument[length] == '=')
            return set(setting, argument + length + 1);
    }
    fprintf(stderr, "horse-best: \"%s\" sets no constant. They are:\n", argument);
    for (const struct setting *setting = SETTINGS; setting->name; setting++)
        fprintf(stderr, "  %s=%g (%g to %g)\n", setting->name, *setting->value, setting->least,
                setting->most);
    return false;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (!apply(argv[i]))
            return EXIT_USAGE;
    return planner_play(&constants);
}
