#include "base/random.h"

#include <glib.h>
#include <math.h>
#include <unistd.h>

WscRandom wsc_random_seeded(uint64_t seed) {
    WscRandom random;
    for (size_t i = 0; i < G_N_ELEMENTS(random.state); i++)
        random.state[i] = wsc_mix(seed += 0x9e3779b97f4a7c15U);
    return random;
}

uint64_t wsc_random_fresh_seed(void) {
    uint64_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0)
        g_error("the system gives no random numbers");
    return seed;
}

static uint64_t rotate(uint64_t word, int bits) {
    return (word << bits) | (word >> (64 - bits));
}

uint64_t wsc_random_word(WscRandom *random) {
    uint64_t *s = random->state;
    uint64_t word = rotate(s[0] + s[3], 23) + s[0];
    uint64_t shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 45);
    return word;
}

double wsc_random_uniform(WscRandom *random) {
    return (double)(wsc_random_word(random) >> 11) * 0x1p-53;
}

size_t wsc_random_below(WscRandom *random, size_t count) {
    return (size_t)(wsc_random_uniform(random) * (double)count);
}

double wsc_random_normal(WscRandom *random) {
    double radius = sqrt(-2 * log1p(-wsc_random_uniform(random)));
    return radius * cos(2 * G_PI * wsc_random_uniform(random));
}

size_t wsc_random_pick(WscRandom *random, const double *weights, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    double left = wsc_random_uniform(random) * total;
    size_t picked = 0;
    for (size_t i = 0; i < count && left >= 0; i++) {
        if (weights[i] > 0) {
            picked = i;
            left -= weights[i];
        }
    }
    return picked;
}
