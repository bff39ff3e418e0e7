/* An HTTP server on the caller's event loop, for programs and not for browsers.
 *
 * Its handler never sees a request that a web page could forge: one that a browser marks as coming
 * from a page, a POST of a type that forms can send or, without a token, one for a host name other
 * than loopback (DNS rebinding). With a token, a request must carry it as a bearer token or as the
 * password of basic authentication. */
#pragma once

#include "base/diag.h"

#include <event2/event.h>

#define WSC_TOKEN_VARIABLE "WSC_TOKEN"

typedef struct {
    const char *address;   /* HOST:PORT, [::1]:PORT or :PORT (loopback); port 0 takes a free one */
    const char *token;     /* required off loopback */
    const char *open_path; /* answered without the token, such as /healthz; or NULL */
    size_t max_body;       /* 0: 1 MB */
    int max_connections;   /* 0: what the limit on open files allows; more wait to be accepted */
    bool unguarded;        /* for the mock, which holds nothing and must take any request */
} WscServerSettings;

typedef struct WscHttpServer WscHttpServer;

/* A request that awaits its reply. It stays valid until then, even if the client has gone. */
typedef struct {
    const char *method;
    const char *path; /* decoded, without the query */
    const char *body; /* followed by a zero byte */
    size_t length;
} WscExchange;

/* Must reply, now or later. */
typedef void WscHttpHandler(WscExchange *exchange, void *data);

/* From here on the process ignores SIGPIPE. NULL after errors. */
WscHttpServer *wsc_http_server_new(struct event_base *base, const WscServerSettings *settings,
                                   WscHttpHandler *handler, void *data, WscDiags *diags);
/* Exchanges that still await their reply go with it. */
void wsc_http_server_free(WscHttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscHttpServer, wsc_http_server_free)

/* Whether servers know this method; they answer any other with 501. */
bool wsc_http_server_takes(const char *method);

/* http://HOST:PORT, with the port that it got. */
const char *wsc_http_server_url(const WscHttpServer *server);

/* Stops listening, answers further requests with 503, and calls drained from the loop once every
 * reply has been written. */
void wsc_http_server_drain(WscHttpServer *server, void (*drained)(void *data), void *data);

/* Each is NULL if the request has none. Header names may be in any case. */
const char *wsc_exchange_header(WscExchange *exchange, const char *name);
const char *wsc_exchange_query(WscExchange *exchange, const char *name);

void wsc_exchange_add_header(WscExchange *exchange, const char *name, const char *value);
/* Each ends the exchange. type may be NULL. A refusal's body is {"error": reason}. */
void wsc_exchange_reply(WscExchange *exchange, int status, const char *type, const char *body,
                        size_t length);
void wsc_exchange_refuse(WscExchange *exchange, int status, const char *reason);
