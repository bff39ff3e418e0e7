/* The mean of a measured quantity, such as latency, over all time and since it last changed. */
#pragma once

#include <stdbool.h>

typedef struct {
    double count, mean, variance;
} WscMoments;

/* All zeros is an empty gauge. */
typedef struct {
    WscMoments ever, lately;
    double rise, fall; /* Page's CUSUM statistics, in standard deviations */
    bool changed;
    double unrest; /* the experience's, at the last measurement */
} WscGauge;

/* For a measurement whose place in time is unknown. */
void wsc_gauge_add(WscGauge *gauge, double value);
/* For the latest measurement. Returns whether it shows that the mean has changed by half or more.
 */
bool wsc_gauge_observe(WscGauge *gauge, double value, double unrest);
