/* Sets of small numbers, as arrays of words. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { WSC_WORD_BITS = 64 };

static inline int wsc_bits_words(int bit_count) {
    return (bit_count + WSC_WORD_BITS - 1) / WSC_WORD_BITS;
}

static inline bool wsc_bits_has(const uint64_t *bits, int bit) {
    return bits[bit / WSC_WORD_BITS] >> (bit % WSC_WORD_BITS) & 1;
}

static inline void wsc_bits_add(uint64_t *bits, int bit) {
    bits[bit / WSC_WORD_BITS] |= (uint64_t)1 << (bit % WSC_WORD_BITS);
}

static inline void wsc_bits_unite(uint64_t *bits, const uint64_t *more, int words) {
    for (int w = 0; w < words; w++)
        bits[w] |= more[w];
}
