/* Within the calls: what those of one scenario share. */
#pragma once

#include "base/random.h"
#include "run/call.h"
#include "run/call/oauth.h"
#include "run/call/throttle.h"

typedef struct {
    WscEndpoint endpoint;
    WscThrottle *throttle; /* NULL for a local decision */
    bool reads_headers;
} WscTarget;

struct WscCaller {
    struct event_base *base;
    const WscScenario *scenario;
    WscSecrets *secrets;
    WscMock *mock;
    WscArena *arena;
    WscHttpClient *client;
    WscTokens *tokens;
    WscTarget *targets;  /* for each service */
    GHashTable *openers; /* names of the saved values that open a URL */
    WscRandom random;
    WscDiags *diags; /* of the request being filled */
    GQueue calls;
};

WscScope wsc_caller_scope(const WscCaller *caller, const WscCallOrder *order);
/* With the idempotency key and the trace. filled must be cleared even after errors. */
bool wsc_caller_fill(WscCaller *caller, const WscCallOrder *order, const WscFilling *filling,
                     WscFilledRequest *filled, WscDiags *diags);
/* The URL as it may be shown. The caller frees it. */
char *wsc_caller_shown_url(WscCaller *caller, const WscCallOrder *order);

/* In call.c: a call's turn has come, and its token. */
WscAdmit wsc_call_admit;
WscTokenHook wsc_call_take_token;
