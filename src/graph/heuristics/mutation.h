/* Samples the number and the positions of the changes in a mutation. */
#ifndef METAPHI_GRAPH_HEURISTICS_MUTATION_H
#define METAPHI_GRAPH_HEURISTICS_MUTATION_H

#include "support/stats/random.h"

/* More changes than this have a probability below 2^-64. */
constexpr int MAX_MUTATION_CHANGES = 21;

/* A distribution with mean 1, tabulated so that a sample takes one random word. */
typedef struct {
    uint64_t tail[MAX_MUTATION_CHANGES + 1]; /* 2^64 times the probability of a count above the index */
} ChangeCountDistribution;

ChangeCountDistribution make_poisson_distribution(void);

/* The distribution of the flip count when each of `bit_count` bits flips with probability 1 / bit_count. */
ChangeCountDistribution make_binomial_distribution(int bit_count);

static inline int draw_change_count(const ChangeCountDistribution *distribution, Random *random) {
    uint64_t word = random_next(random);
    int count =
        (word < distribution->tail[0]) + (word < distribution->tail[1]) + (word < distribution->tail[2]);
    while (word < distribution->tail[count])
        count++;
    return count;
}

/* Standard bit mutation: writes the distinct flipped positions to `flips` and returns their count. */
static inline int draw_flips(const ChangeCountDistribution *distribution, int bit_count, Random *random,
                             int flips[MAX_MUTATION_CHANGES]) {
    int count = draw_change_count(distribution, random);
    for (int drawn = 0; drawn < count;) {
        int position = (int)random_below(random, bit_count), earlier = 0;
        while (earlier < drawn && flips[earlier] != position)
            earlier++;
        if (earlier == drawn)
            flips[drawn++] = position;
    }
    return count;
}

#endif
