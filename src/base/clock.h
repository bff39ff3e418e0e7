#pragma once

#include <glib.h>

/* Seconds on a clock that never goes back: for durations. */
static inline double wsc_clock(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* Seconds since 1970: for what is stored. */
static inline double wsc_wall_clock(void) {
    return (double)g_get_real_time() / G_USEC_PER_SEC;
}
