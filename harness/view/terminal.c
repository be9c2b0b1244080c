#include "view/terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/text.h"
#include "os/output.h"

bool terminal_is_live(FILE *out)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
}

static void put_styled(FILE *out, enum style style, const char *clean)
{
    static const char *const codes[] = {
        [STYLE_BOLD] = "1", [STYLE_DIM] = "2",      [STYLE_GOOD] = "32",
        [STYLE_BAD] = "31", [STYLE_WARNING] = "33",
    };
    const char *no_colour = getenv("NO_COLOR");
    if (style != STYLE_PLAIN && !(no_colour && *no_colour) && terminal_is_live(out))
        fprintf(out, "\033[%sm%s\033[0m", codes[style], clean);
    else
        fputs(clean, out);
}

void say(FILE *out, enum style style, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0)
        return;
    const char *line_ends = strchr(format, '\0');
    while (line_ends > format && line_ends[-1] == '\n')
        line_ends--;
    struct buffer clean = {0};
    text_add_clean(&clean, (struct span){text, size - strlen(line_ends)});
    put_styled(out, style, buffer_text(&clean));
    fputs(line_ends, out);
    buffer_free(&clean);
    free(text);
}

void say_padded(FILE *out, enum style style, const char *text, int width)
{
    struct buffer clean = {0};
    text_add_clean(&clean, span_of(text));
    put_styled(out, style, buffer_text(&clean));
    fprintf(out, "%*s", MAX(width - text_width(buffer_text(&clean)), 0), "");
    buffer_free(&clean);
}

FILE *terminal_beside(const char *output_path)
{
    return output_path && output_is_standard(output_path) ? stderr : stdout;
}
