#include "compare/entrants.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool is_named(const struct entrants *entrants, const char *name)
{
    for (size_t i = 0; i < entrants->count; i++) {
        if (strcmp(entrants->names[i], name) == 0)
            return true;
    }
    return false;
}

static bool enter(struct entrants *entrants, const char *line, struct error *error)
{
    if (entrants->count == ENTRANTS_MAX)
        return fail_input(error, "a race takes at most %d commands", ENTRANTS_MAX);
    struct buffer name = {0};
    text_add_clean(&name, span_of(line));
    while (is_named(entrants, buffer_text(&name)))
        buffer_printf(&name, " #%zu", entrants->count + 1);
    size_t place = entrants->count++;
    entrants->names[place] = buffer_detach(&name);
    return command_parse(&entrants->commands[place], line, error);
}

/* The first {name} in the text, or NULL. */
static const char *find_placeholder(const char *text, const char *name)
{
    size_t size = strlen(name);
    for (text = strchr(text, '{'); text; text = strchr(text + 1, '{')) {
        if (strncmp(text + 1, name, size) == 0 && text[size + 1] == '}')
            return text;
    }
    return NULL;
}

static void substitute(struct buffer *out, const char *line, const char *name, struct span value)
{
    for (const char *at; (at = find_placeholder(line, name)); line = at + strlen(name) + 2) {
        buffer_add(out, (struct span){line, (size_t)(at - line)});
        buffer_add(out, value);
    }
    buffer_add_text(out, line);
}

static bool expand(struct entrants *entrants, const char *line, const char *const *parameters,
                   struct error *error)
{
    while (*parameters && !find_placeholder(line, *parameters))
        parameters += 2;
    if (!*parameters)
        return enter(entrants, line, error);
    bool entered = true;
    for (const char *value = parameters[1]; entered; value++) {
        size_t size = strcspn(value, ",");
        struct buffer filled = {0};
        substitute(&filled, line, *parameters, (struct span){value, size});
        entered = expand(entrants, buffer_text(&filled), parameters + 2, error);
        buffer_free(&filled);
        value += size;
        if (!*value)
            break;
    }
    return entered;
}

static bool check_parameters(const char *const *lines, const char *const *parameters,
                             struct error *error)
{
    for (const char *const *name = parameters; *name; name += 2) {
        for (const char *const *earlier = parameters; earlier < name; earlier += 2) {
            if (strcmp(*earlier, *name) == 0)
                return fail_input(error, "-L %s is given twice", *name);
        }
        const char *const *line = lines;
        while (*line && !find_placeholder(*line, *name))
            line++;
        if (!*line)
            return fail_input(error, "-L %s: no command has {%s}", *name, *name);
        if (!*name[1])
            return fail_input(error, "-L %s: no values; write them as 1,2,4", *name);
    }
    return true;
}

bool entrants_read(struct entrants *entrants, const char *const *lines,
                   const char *const *parameters, struct error *error)
{
    if (!check_parameters(lines, parameters, error))
        return false;
    for (; *lines; lines++) {
        if (!expand(entrants, *lines, parameters, error))
            return false;
    }
    return entrants->count >= 2 ||
           fail_input(error, "a race needs two commands, each in its own quotes, or one with a "
                             "{NAME} and -L NAME V1,V2");
}

void entrants_free(struct entrants *entrants)
{
    for (size_t i = 0; i < entrants->count; i++) {
        command_free(&entrants->commands[i]);
        free(entrants->names[i]);
    }
}
