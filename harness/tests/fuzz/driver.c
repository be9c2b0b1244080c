/* Stands in for libFuzzer under any compiler: `TARGET ROUNDS SEED-FILE...` tries each file and then
 * ROUNDS mutants, the same ones every time. One that aborts is left in the file `crash`. */
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "os/files.h"
#include "target.h"

static struct random chance;
static struct buffer mutant;

static void keep_mutant(int number)
{
    (void)number;
    /* NOLINTNEXTLINE(bugprone-signal-handler): it only calls write. */
    write_all(creat("crash", 0666), (struct span){mutant.data, mutant.size});
}

static struct span some_part(struct span text, size_t longest)
{
    size_t start = random_below(&chance, text.size + 1);
    return (struct span){text.data + start,
                         random_below(&chance, MIN(text.size - start, longest) + 1)};
}

/* Replaces a few bytes with a token, a byte, or a part of some seed. */
static void mutate(struct span donor)
{
    static const char *const tokens[] = {
        "",        "0",    "1",        "9",  "-",          " ",
        "\n",      "\r",   "\t",       ",",  "\"",         "[]",
        "{}",      "null", "1e308",    ".5", "2147483648", "9223372036854775807",
        "\\u0000", "\xff", "\xe2\x80",
    };
    struct buffer old = mutant;
    struct span text = buffer_span(&old), gap = some_part(text, random_below(&chance, 4) ? 2 : 40);
    size_t before = gap.data - text.data;
    mutant = (struct buffer){0};
    buffer_add(&mutant, (struct span){text.data, before});
    uint32_t kind = random_below(&chance, 4);
    if (kind == 0)
        buffer_add_byte(&mutant, (char)random_next(&chance));
    else if (kind == 1)
        buffer_add(&mutant, some_part(donor, 80));
    else
        buffer_add_text(&mutant, tokens[random_below(&chance, COUNT_OF(tokens))]);
    buffer_add(&mutant, (struct span){gap.data + gap.size, text.size - before - gap.size});
    buffer_free(&old);
}

/* In a block of its exact size, so that ASan sees a read past its end. */
static void try_mutant(void)
{
    uint8_t *exact = must_malloc(mutant.size);
    memcpy(exact, buffer_text(&mutant), mutant.size);
    LLVMFuzzerTestOneInput(exact, mutant.size);
    free(exact);
}

int main(int count, char **arguments)
{
    INSIST(count > 2);
    signal(SIGABRT, keep_mutant);
    long rounds = strtol(arguments[1], NULL, 10), seed_count = count - 2;
    struct buffer *seeds = must_calloc(seed_count, sizeof *seeds);
    for (long i = 0; i < seed_count; i++)
        INSIST(file_read(arguments[2 + i], SIZE_MAX, &seeds[i]));
    for (long round = 0; round < seed_count + rounds; round++) {
        buffer_truncate(&mutant, 0);
        buffer_add(&mutant, buffer_span(&seeds[round % seed_count]));
        for (bool more = round >= seed_count; more; more = random_below(&chance, 2))
            mutate(buffer_span(&seeds[random_below(&chance, seed_count)]));
        try_mutant();
    }
    for (long i = 0; i < seed_count; i++)
        buffer_free(&seeds[i]);
    free(seeds);
}
