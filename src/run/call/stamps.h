/* What tells a service which call of which run a request belongs to. */
#pragma once

#include "base/random.h"
#include "run/call.h"

typedef struct {
    char text[64];
} WscStamp;

/* A UUID that is the same for the same call of the same run, in any process. */
WscStamp wsc_idempotency_key(const WscScenario *scenario, const WscCallOrder *order);

/* W3C Trace Context: a new span in the order's trace, or else in one that the run's id names. */
WscStamp wsc_traceparent(const WscScenario *scenario, const WscCallOrder *order, WscRandom *random);
