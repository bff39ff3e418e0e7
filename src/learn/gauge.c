#include "learn/gauge.h"

#include <glib.h>
#include <math.h>

static const double longest_memory = 500;
static const double fewest_for_a_test = 5;
/* In standard deviations. Latencies have long tails, so no one value may count for much. */
static const double slack = 0.75, most_for_one_value = 2.5, alarm_level = 8;
/* A price that never varied has no spread to measure against: take this share of it. */
static const double least_spread = 0.05;

static void include(WscMoments *moments, double value) {
    double step = value - moments->mean;
    moments->count++;
    moments->mean += step / moments->count;
    moments->variance += (step * (value - moments->mean) - moments->variance) / moments->count;
}

void wsc_gauge_add(WscGauge *gauge, double value) {
    include(&gauge->ever, value);
    include(&gauge->lately, value);
}

/* Returns the value's deviation, held within bounds, in the units of the value. */
static double test_for_change(WscGauge *gauge, double value) {
    const WscMoments *lately = &gauge->lately;
    double spread = fmax(sqrt(lately->variance), least_spread * lately->mean + 1e-12);
    double score = CLAMP((value - lately->mean) / spread, -most_for_one_value, most_for_one_value);
    gauge->rise = fmax(0, gauge->rise + score - slack);
    gauge->fall = fmax(0, gauge->fall - score - slack);
    return score * spread;
}

bool wsc_gauge_observe(WscGauge *gauge, double value, double unrest) {
    /* Old measurements weigh no more than the odds that they still hold. */
    double memory = fmin(longest_memory, 1 + 1 / fmax(unrest - gauge->unrest, 1e-9));
    gauge->lately.count = fmin(gauge->lately.count, memory);
    gauge->unrest = unrest;

    double variance = gauge->lately.variance;
    bool tested = gauge->lately.count >= fewest_for_a_test;
    double deviation = tested ? test_for_change(gauge, value) : 0;
    bool changed = fmax(gauge->rise, gauge->fall) > alarm_level;
    bool marked = changed && fabs(value - gauge->lately.mean) >= gauge->lately.mean / 2;
    if (changed)
        *gauge = (WscGauge){.ever = gauge->ever, .changed = true, .unrest = unrest};
    wsc_gauge_add(gauge, value);
    /* The first values after a change must not widen the spread so much that they hide it. */
    if (tested && !changed)
        gauge->lately.variance =
            variance + (deviation * deviation - variance) / gauge->lately.count;
    return marked;
}
