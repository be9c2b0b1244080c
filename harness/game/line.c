#include "game/line.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/param.h>

#include "base/text.h"

static bool is_gap(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

struct span line_trim(struct span line)
{
    while (line.size > 0 && is_gap(line.data[0]))
        line = (struct span){line.data + 1, line.size - 1};
    while (line.size > 0 && is_gap(line.data[line.size - 1]))
        line.size--;
    return line;
}

static struct span next_word(struct span *rest)
{
    *rest = line_trim(*rest);
    struct span word = {rest->data, 0};
    while (word.size < rest->size && !is_gap(word.data[word.size]))
        word.size++;
    *rest = (struct span){rest->data + word.size, rest->size - word.size};
    return word;
}

static bool read_number(struct span word, int *number)
{
    size_t at = word.size > 0 && (word.data[0] == '-' || word.data[0] == '+');
    if (at == word.size)
        return false;
    int64_t size = 0;
    for (; at < word.size; at++) {
        if (word.data[at] < '0' || word.data[at] > '9')
            return false;
        size = MIN(size * 10 + (word.data[at] - '0'), 1000000000);
    }
    *number = (int)(word.data[0] == '-' ? -size : size);
    return true;
}

bool line_read(struct span line, const char *keyword, int *numbers, size_t count)
{
    if (keyword && !span_is(next_word(&line), keyword))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_number(next_word(&line), &numbers[i]))
            return false;
    }
    return next_word(&line).size == 0;
}

void line_add_quoted(struct buffer *out, struct span line)
{
    buffer_add_byte(out, '"');
    text_add_excerpt(out, line, 60);
    buffer_add_byte(out, '"');
}

void game_lose(struct game *game, enum reason reason, struct span line, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    game->status = GAME_LOST;
    game->reason = reason;
    if (line.size > 0) {
        line_add_quoted(&game->message, line);
        buffer_add_byte(&game->message, ' ');
    }
    buffer_add_text(&game->message, cause);
}
