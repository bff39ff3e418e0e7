/* Repeatable random numbers (xoshiro256++). A generator is passed, never shared. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state[4];
} WscRandom;

WscRandom wsc_random_seeded(uint64_t seed);
/* A seed from the system, for when the user gave none. */
uint64_t wsc_random_fresh_seed(void);

/* Scrambles a word; also serves as a hash. */
static inline uint64_t wsc_mix(uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
}

uint64_t wsc_random_word(WscRandom *random);
/* In [0, 1). */
double wsc_random_uniform(WscRandom *random);
/* In [0, count). */
size_t wsc_random_below(WscRandom *random, size_t count);
double wsc_random_normal(WscRandom *random);
/* An index drawn in proportion to weights, of which at least one is positive. */
size_t wsc_random_pick(WscRandom *random, const double *weights, size_t count);
