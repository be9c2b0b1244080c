#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

struct random random_stream(uint64_t seed, const char *purpose)
{
    return (struct random){scramble(hash_add(HASH_START ^ scramble(seed), span_of(purpose)))};
}

uint64_t random_next(struct random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return scramble(random->state);
}

uint32_t random_below(struct random *random, uint32_t bound)
{
    /* The remainder's bias is under 2^-32. */
    return random_next(random) % bound;
}

int64_t seed_derive(uint64_t seed, const char *label)
{
    struct random random = random_stream(seed, label);
    return (int64_t)(random_next(&random) >> 11);
}

uint64_t hash_add(uint64_t hash, struct span bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ (unsigned char)bytes.data[i]) * UINT64_C(0x100000001b3);
    return hash;
}

struct digest digest_of(uint64_t hash)
{
    struct digest digest;
    snprintf(digest.text, sizeof digest.text, "%016" PRIx64, hash);
    return digest;
}
