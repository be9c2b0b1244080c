#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>
#include <wchar.h>
#include <wctype.h>

/* The size of the first character, or 0 if it is unfit to show. */
static size_t showable_size(struct span bytes, wchar_t *character)
{
    *character = (unsigned char)bytes.data[0];
    if (*character >= ' ' && *character <= '~')
        return 1;
    mbstate_t state = {0};
    size_t size = mbrtowc(character, bytes.data, bytes.size, &state);
    if (size > bytes.size)
        return 0;
    wchar_t c = *character;
    bool reorders = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    bool outside_xml = c == 0xfffe || c == 0xffff || c > 0x10ffff;
    return iswcntrl(c) || reorders || outside_xml ? 0 : size;
}

void text_add_clean(struct buffer *out, struct span bytes)
{
    for (size_t at = 0; at < bytes.size;) {
        wchar_t character;
        size_t size = showable_size((struct span){bytes.data + at, bytes.size - at}, &character);
        if (size > 0)
            buffer_add(out, (struct span){bytes.data + at, size});
        else if (bytes.data[at] == '\t')
            buffer_add_byte(out, ' ');
        else
            buffer_printf(out, "\\x%02x", (unsigned char)bytes.data[at]);
        at += MAX(size, 1);
    }
}

bool text_is_clean(const char *text)
{
    wchar_t character;
    for (struct span rest = span_of(text); rest.size > 0;) {
        size_t size = showable_size(rest, &character);
        if (size == 0)
            return false;
        rest = (struct span){rest.data + size, rest.size - size};
    }
    return true;
}

int text_width(const char *text)
{
    int width = 0;
    wchar_t character;
    for (struct span rest = span_of(text); rest.size > 0;) {
        size_t size = showable_size(rest, &character);
        width += size > 0 && wcwidth(character) >= 0 ? wcwidth(character) : 1;
        size = MAX(size, 1);
        rest = (struct span){rest.data + size, rest.size - size};
    }
    return width;
}

void text_add_excerpt(struct buffer *out, struct span bytes, size_t most)
{
    text_add_clean(out, span_start(bytes, most));
    if (bytes.size > most)
        buffer_add_text(out, "...");
}

void text_add_shell_word(struct buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=/.,:@%";
    if (*word && word[strspn(word, plain)] == '\0') {
        buffer_add_text(out, word);
        return;
    }
    bool clean = text_is_clean(word);
    buffer_add_text(out, clean ? "'" : "$'");
    for (struct span rest = span_of(word); rest.size > 0;) {
        wchar_t character;
        size_t size = showable_size(rest, &character);
        if (rest.data[0] == '\n')
            buffer_add_text(out, "\\n");
        else if (size == 0)
            buffer_printf(out, "\\x%02x", (unsigned char)rest.data[0]);
        else if (!clean && (character == '\'' || character == '\\'))
            buffer_printf(out, "\\%c", rest.data[0]);
        else if (character == '\'')
            buffer_add_text(out, "'\\''");
        else
            buffer_add(out, (struct span){rest.data, size});
        size = MAX(size, 1);
        rest = (struct span){rest.data + size, rest.size - size};
    }
    buffer_add_byte(out, '\'');
}

void text_add_glob_literal(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("*?[\\", *text))
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, *text);
    }
}

json_t *text_to_json(struct span bytes)
{
    struct buffer clean = {0};
    text_add_clean(&clean, bytes);
    json_t *string = json_stringn_nocheck(buffer_text(&clean), clean.size);
    buffer_free(&clean);
    return string;
}

enum {
    LONGEST_NAME = 40
};

/* Edits, a swap of neighbours counting as one; letter case is free. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_size][b_size];
}

const char *text_nearest(const char *typed, const char *const *names)
{
    size_t size = strnlen(typed, LONGEST_NAME);
    const char *nearest = NULL;
    size_t too_far = size / 3 + 2;
    for (; *names; names++) {
        size_t name_size = strnlen(*names, LONGEST_NAME);
        size_t distance = edit_distance(typed, size, *names, name_size);
        if (size >= 3 && strcasestr(*names, typed))
            distance = MIN(distance, 2);
        if (distance < too_far && distance < MAX(size, name_size)) {
            too_far = distance;
            nearest = *names;
        }
    }
    return nearest;
}

void text_add_suggestion(struct buffer *out, const char *typed, const char *const *names)
{
    const char *nearest = text_nearest(typed, names);
    if (nearest) {
        buffer_printf(out, " (did you mean \"%s\"?)", nearest);
        return;
    }
    for (size_t i = 0; names[i]; i++)
        buffer_printf(out, "%s%s%s", i ? ", " : " (known: ", names[i], names[i + 1] ? "" : ")");
}
