/* A service's request, filled in for one call. */
#pragma once

#include "http/client.h"
#include "run/call/url.h"
#include "scenario/wsdl.h"

typedef struct {
    const WscRequest *request;
    const WscWsdlOperation *operation; /* of a SOAP call, else NULL */
    const WscTemplate *url;            /* the request's, or else the WSDL's address */
    const char *directory;             /* that TLS files are relative to */
} WscEndpoint;

typedef struct {
    GString *url;
    GString *headers; /* lines of "Name: value\n" */
    GString *body;    /* or NULL */
    WscHttpTls tls;
} WscFilledRequest;

/* All but OAuth2, the idempotency key and the trace. filled must be cleared even after errors. */
bool wsc_request_fill(const WscEndpoint *endpoint, const WscFilling *filling,
                      WscFilledRequest *filled, WscDiags *diags);
void wsc_filled_request_clear(WscFilledRequest *filled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscFilledRequest, wsc_filled_request_clear)

/* The URL alone, with its query. url must be empty. */
bool wsc_request_fill_url(const WscEndpoint *endpoint, const WscFilling *filling, GString *url,
                          WscDiags *diags);
/* A plain template. NULL after errors; the caller frees it. */
char *wsc_filled_text(const WscTemplate *template, const WscScope *scope, WscDiags *diags);

/* Does nothing if there is one of that name. */
void wsc_headers_add(GString *headers, const char *name, const char *value);
/* The value of an Authorization header. The caller frees it. */
char *wsc_basic_credentials(const char *user, const char *password);

/* Reports what is wrong whatever the run: a URL that is no HTTP one, a TLS file that is not there.
 * scope holds env alone. */
bool wsc_endpoint_check(const WscEndpoint *endpoint, const WscScope *scope, WscDiags *diags);
