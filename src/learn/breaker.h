/* Whether a service is down right now, as opposed to how available it is in the long run. */
#pragma once

#include <stdbool.h>

/* All zeros is a service that is up. */
typedef struct {
    double streak;        /* runs that it has failed since its last answer */
    double failed_probes; /* those of them since it was found to be down */
    bool down;
    double last_run, last_at; /* of the last failure */
} WscBreaker;

/* usual_failures is the share of calls that fail when there is no outage. */
void wsc_breaker_fail(WscBreaker *breaker, double usual_failures, double run, double at);

/* Whether a service that is down should be tried again, if that last happened at this run and
 * time, or at its last failure if that is later. */
bool wsc_breaker_probe_due(const WscBreaker *breaker, double tried_run, double tried_at, double run,
                           double now);
