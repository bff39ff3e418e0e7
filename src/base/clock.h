#pragma once

#include <glib.h>
#include <math.h>

/* Seconds on a clock that never goes back: for durations. */
static inline double wsc_clock(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* In whole microseconds, as the clock counts, so that it has a short text. */
static inline double wsc_seconds_since(double start) {
    return round((wsc_clock() - start) * G_USEC_PER_SEC) / G_USEC_PER_SEC;
}

/* Seconds since 1970: for what is stored. */
static inline double wsc_wall_clock(void) {
    return (double)g_get_real_time() / G_USEC_PER_SEC;
}
