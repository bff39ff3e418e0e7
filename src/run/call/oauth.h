/* Access tokens by OAuth2's client credentials grant. All calls with the same credentials share one
 * token, which is fetched once and again shortly before it expires. */
#pragma once

#include "run/call/request.h"
#include "run/secrets.h"

typedef struct WscTokens WscTokens;
/* One set of credentials, and its token. */
typedef struct WscGrant WscGrant;

/* token is NULL after a failure; refusal then says why, as a request that was never sent. */
typedef void WscTokenHook(void *data, const char *token, const WscHttpReply *refusal);

WscTokens *wsc_tokens_new(WscHttpClient *client, WscSecrets *secrets, WscTokenHook *hook);
/* Every grant must have been released. */
void wsc_tokens_free(WscTokens *tokens);

/* The token is asked for with the service's time-out and tls. NULL after errors. */
WscGrant *wsc_tokens_grant(WscTokens *tokens, const WscService *service, const WscScope *scope,
                           const WscHttpTls *tls, WscDiags *diags);
void wsc_grant_release(WscGrant *grant);

/* The token; or NULL, and the ticket waits until the hook is called with its data. */
const char *wsc_grant_token(WscGrant *grant, GList *ticket);
void wsc_grant_withdraw(WscGrant *grant, GList *ticket);
/* A service has refused this token: unless it has been replaced, the next call fetches another. */
void wsc_grant_discard(WscGrant *grant, const char *token);
