/* Runs over HTTP: POST /runs, GET /runs/ID, /healthz, /metrics and /openapi.json. It is a worker
 * too, so that what a server leaves when it dies is finished by the next. */
#pragma once

#include "run/engine.h"

typedef struct {
    const char *address, *token; /* as for the HTTP server */
    int most_waiting;            /* runs beyond those that have their turn; then it answers 503 */
} WscApiSettings;

typedef struct WscApi WscApi;

/* NULL after errors. */
WscApi *wsc_api_new(struct event_base *loop, WscEngine *engine, const WscApiSettings *settings,
                    WscDiags *diags);
/* Outside the loop. */
void wsc_api_free(WscApi *api);

const char *wsc_api_url(const WscApi *api);
/* Takes no more runs, and calls drained once all have ended and been answered. */
void wsc_api_drain(WscApi *api, void (*drained)(void *data), void *data);
