/* Bit sets stored as arrays of 64-bit words. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BITSET_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BITSET_H

#include <stdint.h>

static inline bool has_bit(const uint64_t *words, int index) {
    return words[index >> 6] >> (index & 63) & 1;
}

static inline void flip_bit(uint64_t *words, int index) {
    words[index >> 6] ^= (uint64_t)1 << (index & 63);
}

#endif
