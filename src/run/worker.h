/* Takes queued runs from the store whenever the engine has room for them. */
#pragma once

#include "run/engine.h"

typedef struct {
    void (*result)(void *data, const WscResult *result); /* of a run that has ended; or NULL */
    /* While this is true no run is taken. Or NULL. */
    bool (*congested)(void *data);
    /* Every queued run of this version of the scenario has ended, whoever drove it. NULL: go on
     * waiting for more. */
    void (*drained)(void *data);
    /* After wsc_worker_stop, once its last run is done. Or NULL. */
    void (*stopped)(void *data);
    void *data;
} WscWorkerSettings;

typedef struct WscWorker WscWorker;

WscWorker *wsc_worker_new(struct event_base *loop, WscEngine *engine,
                          const WscWorkerSettings *settings);
/* Outside the loop. */
void wsc_worker_free(WscWorker *worker);

/* The engine may have room again, or the congestion be over. */
void wsc_worker_wake(WscWorker *worker);
/* Takes no more runs. */
void wsc_worker_stop(WscWorker *worker);
