/* The only random number generator: xoshiro256++ (Blackman and Vigna), as a value type. Copying a Random
 * replays its sequence, which gives common random numbers to the algorithms under comparison. */
#ifndef METAPHI_SUPPORT_STATS_RANDOM_H
#define METAPHI_SUPPORT_STATS_RANDOM_H

#include <gsl/gsl_rng.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state[4];
} Random;

/* Returns the seed of independent stream `index` of `seed`. Nest calls for several indices. */
uint64_t random_derive(uint64_t seed, uint64_t index);

/* Returns independent stream `index` of `seed`. Give each job its own stream, so that results do not depend
 * on --jobs. */
Random random_stream(uint64_t seed, uint64_t index);

/* Returns an adapter through which GSL's distributions draw from `random`. It needs no freeing, and must not
 * outlive `random`. */
gsl_rng random_as_gsl(Random *random);

/* Puts `count` items of `size` bytes in a uniformly random order. */
void random_shuffle(Random *random, void *items, size_t count, size_t size);

static inline uint64_t random_rotate(uint64_t bits, int shift) {
    return bits << shift | bits >> (64 - shift);
}

/* Returns 64 random bits. */
static inline uint64_t random_next(Random *random) {
    uint64_t *state = random->state;
    uint64_t result = random_rotate(state[0] + state[3], 23) + state[0], shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = random_rotate(state[3], 45);
    return result;
}

/* Returns an unbiased integer in [0, bound), for a positive `bound`. Lemire's method avoids most
 * divisions. */
static inline uint64_t random_below(Random *random, uint64_t bound) {
    __uint128_t product = (__uint128_t)random_next(random) * bound;
    if (__builtin_expect((uint64_t)product < bound, 0))
        for (uint64_t biased = -bound % bound; (uint64_t)product < biased;)
            product = (__uint128_t)random_next(random) * bound;
    return (uint64_t)(product >> 64);
}

/* Returns a uniform real in [0, 1). */
static inline double random_uniform(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline bool random_bernoulli(Random *random, double probability) {
    return random_uniform(random) < probability;
}

#endif
