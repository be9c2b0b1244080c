#include "scenario/generator.h"

#include <inttypes.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/files.h"
#include "scenario/keys.h"

enum {
    REMEMBERED = 16384 /* far more cases than can be between the first and last solver of a race */
};

json_t *generator_read(const struct field *written, const char *directory)
{
    struct field generator = field_key(written, "generator");
    struct command command = {0};
    const char *digest = NULL;
    bool fine = keys_read_program(generator, directory, &command) &&
                field_string(field_key(written, "input_digest"), &digest);
    command_free(&command);
    return fine ? json_pack("[{s{sOss*}}]", "recipe", "generator", generator.value, "input_digest",
                            digest)
                : NULL;
}

static char **words_of(const json_t *setup)
{
    const json_t *generator = json_object_get(setup, "generator");
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRId64, json_integer_at(setup, "seed"));
    struct placeholder values[] = {{json_object_get(setup, "seed") ? "seed" : NULL, span_of(seed)},
                                   {0}};
    char **words = must_calloc(json_array_size(generator) + 1, sizeof *words);
    for (size_t i = 0; i < json_array_size(generator); i++)
        words[i] = fill_placeholders(json_string_value(json_array_get(generator, i)), values);
    return words;
}

bool generator_command(struct command *command, const json_t *setup, const char *directory,
                       struct error *error)
{
    char **words = words_of(setup);
    bool found = command_find(command, (const char *const *)words, directory, error);
    words_free(words);
    return found;
}

static struct remembered_input {
    uint64_t key, hash;
} remembered[REMEMBERED];

static uint64_t key_of(const json_t *setup)
{
    return json_hash(json_hash(HASH_START, json_object_get(setup, "generator")),
                     json_object_get(setup, "seed"));
}

uint64_t generator_recall(const json_t *setup)
{
    uint64_t key = key_of(setup);
    return remembered[key % REMEMBERED].key == key ? remembered[key % REMEMBERED].hash : 0;
}

void generator_remember(const json_t *setup, uint64_t hash)
{
    uint64_t key = key_of(setup);
    remembered[key % REMEMBERED] = (struct remembered_input){key, hash};
}

void generator_add_name(struct buffer *out, const json_t *setup)
{
    struct command command = {.words = words_of(setup)};
    struct buffer quoted = {0};
    command_add_quoted(&quoted, &command);
    buffer_add_text(out, "the generator (");
    text_add_excerpt(out, buffer_span(&quoted), 300);
    buffer_add_byte(out, ')');
    buffer_free(&quoted);
    command_free(&command);
}
