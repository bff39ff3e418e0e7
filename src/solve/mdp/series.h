/* A lower bound for independent needs, each met by one success of its own services. Unlike the
 * prophets of needs.h, it counts what a run pays for some needs before another one fails.
 *
 * Price successes as in needs.h, and give a plan a hint for each need. If some service would
 * succeed, the hint names the cheapest. If none would, the hint is a lie, drawn in any way we like.
 * A plan cannot tell a lie from the truth before the call that would have succeeded. So it is at
 * best as if each need were one call, which either succeeds at the hinted price or ends the run.
 *
 * Such calls are best made by rising cost / chance of failing, and giving up is best done before
 * the first. Let a lie name each service in proportion to what a prophet pays it on average. That
 * ratio is then the same under every hint: the need's mean bill / its chance of failing. So one
 * order is always best, and all that the hints give away is whether to start. */
#pragma once

/* Up to a price, a prophet still lacks this part of the steps that it needs. */
typedef struct {
    double until, lack;
    int ware; /* that is bought at until, or WSC_NONE */
} WscStretch;

typedef struct {
    const WscStretch *stretches; /* by rising price; the last has no end */
    double bill, failure;        /* for wsc_series_bound's own use */
} WscSeriesNeed;

/* The least that a plan pays, if it pays stakes unless it meets all the needs. Reorders them. */
double wsc_series_bound(WscSeriesNeed *needs, int count, double stakes);
