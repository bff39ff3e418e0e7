#include "learn/breaker.h"

#include <math.h>

/* A streak of failures is an outage when bad luck explains it less often than this. */
static const double bad_luck = 5e-4;
/* So that it takes three failures, however good the service has been. */
static const double least_usual_failures = 0.05;

/* Pauses that grow by equal steps balance the cost of probes against that of a late return. */
static const double step_runs = 2, most_runs = 100;
static const double step_seconds = 30, most_seconds = 600;

void wsc_breaker_fail(WscBreaker *breaker, double usual_failures, double run, double at) {
    breaker->streak++;
    if (breaker->down)
        breaker->failed_probes++;
    else
        breaker->down = pow(fmax(usual_failures, least_usual_failures), breaker->streak) < bad_luck;
    breaker->last_run = run;
    breaker->last_at = at;
}

bool wsc_breaker_probe_due(const WscBreaker *breaker, double tried_run, double tried_at, double run,
                           double now) {
    double steps = 1 + breaker->failed_probes;
    return run - fmax(tried_run, breaker->last_run) >= fmin(steps * step_runs, most_runs) ||
           now - fmax(tried_at, breaker->last_at) >= fmin(steps * step_seconds, most_seconds);
}
