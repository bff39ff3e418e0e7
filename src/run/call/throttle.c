#include "run/call/throttle.h"

#include "base/clock.h"
#include "base/timer.h"

/* Timers fire a little late. A queue may make up for that much, or high rates would never be met.
 */
static const double LATENESS = 0.005;

struct WscThrottle {
    WscAdmit *admit;
    struct event *timer;
    GQueue waiting;
    double interval, last_turn, held_until;
    double slowed_until; /* on the wall clock */
    int concurrency, active;
    /* How many may be active since a 429. It halves with each one, and grows again by one for each
     * window of tries that are served. */
    double window;
    int served; /* since the last hold began */
};

static bool has_room(const WscThrottle *throttle) {
    return throttle->active + 1 <= throttle->window && throttle->active < throttle->concurrency &&
           isfinite(throttle->interval);
}

static double wait_left(const WscThrottle *throttle, double now) {
    return fmax(throttle->last_turn + throttle->interval, throttle->held_until) - now;
}

static void take_turn(WscThrottle *throttle, double due) {
    throttle->last_turn = fmax(throttle->last_turn + throttle->interval, due);
    throttle->active++;
}

static void wake_when_due(WscThrottle *throttle) {
    if (throttle->waiting.length && has_room(throttle))
        wsc_timer_set(throttle->timer, wait_left(throttle, wsc_clock()));
}

static void admit_waiting(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                          void *data) {
    WscThrottle *throttle = data;
    double now = wsc_clock();
    while (throttle->waiting.length && has_room(throttle) && wait_left(throttle, now) <= 0) {
        take_turn(throttle, now - LATENESS);
        throttle->admit(g_queue_pop_head_link(&throttle->waiting)->data);
    }
    wake_when_due(throttle);
}

WscThrottle *wsc_throttle_new(struct event_base *base, WscAdmit *admit) {
    WscThrottle *throttle = g_new0(WscThrottle, 1);
    throttle->admit = admit;
    throttle->timer = evtimer_new(base, admit_waiting, throttle);
    throttle->window = INFINITY;
    throttle->concurrency = G_MAXINT;
    throttle->last_turn = -INFINITY;
    return throttle;
}

void wsc_throttle_free(WscThrottle *throttle) {
    if (throttle)
        event_free(throttle->timer);
    g_free(throttle);
}

void wsc_throttle_cap(WscThrottle *throttle, double rate, int concurrency) {
    throttle->interval = rate > 0 ? 1 / rate : INFINITY;
    throttle->concurrency = concurrency;
    wake_when_due(throttle);
}

bool wsc_throttle_enter(WscThrottle *throttle, GList *ticket, bool is_repeat) {
    double now = wsc_clock();
    if (!throttle->waiting.length && has_room(throttle) && wait_left(throttle, now) <= 0) {
        take_turn(throttle, now);
        return true;
    }
    if (is_repeat)
        g_queue_push_head_link(&throttle->waiting, ticket);
    else
        g_queue_push_tail_link(&throttle->waiting, ticket);
    wake_when_due(throttle);
    return false;
}

void wsc_throttle_withdraw(WscThrottle *throttle, GList *ticket) {
    g_queue_unlink(&throttle->waiting, ticket);
}

void wsc_throttle_leave(WscThrottle *throttle, bool served) {
    throttle->active--;
    if (served) {
        throttle->served += throttle->served < G_MAXINT;
        throttle->window += 1 / throttle->window;
    }
    wake_when_due(throttle);
}

void wsc_throttle_slow(WscThrottle *throttle, double seconds) {
    double now = wsc_clock();
    if (now >= throttle->held_until) {
        /* If waiting got nothing served, a quota is spent: runs should find that out and go on
         * to another service, not stand in line. */
        double fitted = fmin(fmin(throttle->window, throttle->active), throttle->served);
        throttle->window = throttle->served ? fmax(fitted / 2, 1) : throttle->window * 4;
        throttle->served = 0;
    }
    wsc_throttle_hold(throttle, seconds);
    throttle->slowed_until = fmax(throttle->slowed_until, wsc_wall_clock() + seconds);
}

void wsc_throttle_hold(WscThrottle *throttle, double seconds) {
    throttle->held_until = fmax(throttle->held_until, wsc_clock() + seconds);
}

WscThrottleUse wsc_throttle_use(const WscThrottle *throttle) {
    double idle_for = throttle->waiting.length ? 0 : wsc_clock() - throttle->last_turn;
    return (WscThrottleUse){throttle->active, idle_for, throttle->slowed_until};
}
