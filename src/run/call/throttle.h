/* The caps of one service, which all runs share: its rate, its concurrency, and the slowing that a
 * 429 asks for. Tries pass in the order in which they came, but repeated ones first. */
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct WscThrottle WscThrottle;

/* Called from the loop with the data of a ticket whose turn has come. */
typedef void WscAdmit(void *data);

WscThrottle *wsc_throttle_new(struct event_base *base, WscAdmit *admit);
void wsc_throttle_free(WscThrottle *throttle);

/* rate is in tries a second. INFINITY and G_MAXINT are no caps; at 0, no try passes. */
void wsc_throttle_cap(WscThrottle *throttle, double rate, int concurrency);

/* Whether the try may leave at once; if not, the ticket waits. */
bool wsc_throttle_enter(WscThrottle *throttle, GList *ticket, bool is_repeat);
void wsc_throttle_withdraw(WscThrottle *throttle, GList *ticket);
/* After each try that was let through. served: it got a reply other than 429. */
void wsc_throttle_leave(WscThrottle *throttle, bool served);

/* After a 429, before leaving: no try passes for that long, and then fewer at a time. */
void wsc_throttle_slow(WscThrottle *throttle, double seconds);
/* Lets no try pass for that long, after another process's 429. */
void wsc_throttle_hold(WscThrottle *throttle, double seconds);

typedef struct {
    int active;
    double idle_for;     /* seconds since a try last passed; 0 while one waits */
    double slowed_until; /* by a 429, in seconds since 1970; or 0 */
} WscThrottleUse;

WscThrottleUse wsc_throttle_use(const WscThrottle *throttle);
