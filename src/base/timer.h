/* Timers on an event loop, in seconds. */
#pragma once

#include <event2/event.h>
#include <math.h>

static inline void wsc_timer_set(struct event *timer, double seconds) {
    if (seconds <= 0) {
        event_active(timer, EV_TIMEOUT, 0);
        return;
    }
    /* The loop counts from when it last woke, which may be long ago after planning. */
    event_base_update_cache_time(event_get_base(timer));
    long long microseconds = llround(fmin(seconds, 1e9) * 1e6);
    evtimer_add(timer, (&(struct timeval){microseconds / 1000000, microseconds % 1000000}));
}
