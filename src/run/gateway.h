/* The partner of exported processes. A process chooses each call, and the engine makes it.
 *
 * The gateway keeps nothing between requests: each one takes the run up from the store, moves it on
 * by at most one call and lets it go. So a request may be repeated, the gateway restarted, and
 * several gateways may share a store. */
#pragma once

#include "http/server.h"
#include "run/engine.h"

#define WSC_GATEWAY_HEALTH_PATH "/healthz"

typedef struct WscGateway WscGateway;

WscGateway *wsc_gateway_new(WscEngine *engine);
/* After the engine's runs are done or dropped, and before the mock goes. */
void wsc_gateway_free(WscGateway *gateway);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscGateway, wsc_gateway_free)

/* A server's handler, whose data is the gateway. */
WscHttpHandler wsc_gateway_handle;
