/* The generator (SplitMix64) and the hash (FNV-1a) behind every seed and digest.
 * Frozen: users' baselines depend on each bit that they return. */
#ifndef FOGTRAP_BASE_RANDOM_H
#define FOGTRAP_BASE_RANDOM_H

#include <stdint.h>

#include "base/buffer.h"

/* The greatest whole number that every JSON reader holds exactly. */
#define SEED_MAX (INT64_C(1) << 53)

struct random {
    uint64_t state;
};

/* Streams of one seed with different purposes are independent. */
struct random random_stream(uint64_t seed, const char *purpose);
uint64_t random_next(struct random *random);

/* Uniform in 0..bound-1. */
uint32_t random_below(struct random *random, uint32_t bound);

/* A seed below SEED_MAX that depends on both arguments. */
int64_t seed_derive(uint64_t seed, const char *label);

#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_add(uint64_t hash, struct span bytes);

/* A hash as reports show it. It notices changes; it is no defence against forgery. */
struct digest {
    char text[17];
};
struct digest digest_of(uint64_t hash);

#endif
