#include "support/stats/random.h"

#include <gsl/gsl_randist.h>

static const uint64_t GOLDEN_GAMMA = 0x9e3779b97f4a7c15;

/* SplitMix64's finaliser: a bijection, so distinct indices never share a seed. */
static uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

uint64_t random_derive(uint64_t seed, uint64_t index) {
    return mix_bits(mix_bits(seed + GOLDEN_GAMMA) + index * GOLDEN_GAMMA);
}

Random random_stream(uint64_t seed, uint64_t index) {
    Random random;
    uint64_t counter = random_derive(seed, index);
    for (int i = 0; i < 4; i++)
        random.state[i] = mix_bits(counter += GOLDEN_GAMMA);
    return random;
}

static void set_for_gsl(void *random, unsigned long seed) {
    *(Random *)random = random_stream(seed, 0);
}

static unsigned long next_for_gsl(void *random) {
    return random_next(random) >> 32;
}

static double uniform_for_gsl(void *random) {
    return random_uniform(random);
}

gsl_rng random_as_gsl(Random *random) {
    static const gsl_rng_type type = {"xoshiro256++", UINT32_MAX,     0, sizeof(Random), set_for_gsl,
                                      next_for_gsl,   uniform_for_gsl};
    return (gsl_rng){&type, random};
}

void random_shuffle(Random *random, void *items, size_t count, size_t size) {
    gsl_rng source = random_as_gsl(random);
    if (count > 1)
        gsl_ran_shuffle(&source, items, count, size);
}
