/* HTTP requests on the caller's event loop. Each is sent once, and no redirect is followed. */
#pragma once

#include "base/json.h"

#include <event2/event.h>

/* The most bytes of a reply, counted after decompression. */
enum { WSC_MAX_REPLY_BYTES = 16 * 1024 * 1024 };

/* File names, but for the password. Each member may be NULL. */
typedef struct {
    const char *ca, *cert, *key, *key_password;
} WscHttpTls;

typedef struct {
    const char *method, *url;
    const char *headers; /* lines of "Name: value\n" */
    const char *body;    /* or NULL */
    size_t length;
    double timeout;
    WscHttpTls tls;
    bool repeatable; /* it may be sent again if a kept connection turns out to be dead */
    bool direct;     /* ignore proxies */
} WscHttpRequest;

typedef struct {
    const char *fault; /* why there is no whole reply, or NULL */
    bool sent;         /* false only if no byte of the request can have left */
    bool lasting;      /* another try would end in the same fault */
    int status;
    const char *headers; /* lines of "name:value\n", names in lowercase */
    const char *body;    /* followed by a zero byte */
    size_t length;
    double seconds;
} WscHttpReply;

typedef struct {
    /* Asked with the connection open, before the first byte leaves. May be NULL. */
    bool (*may_send)(void *data);
    /* Called once, from the loop. The reply lasts until it returns. */
    void (*done)(const WscHttpReply *reply, void *data);
} WscHttpHooks;

typedef struct WscHttpClient WscHttpClient;
typedef struct WscTransfer WscTransfer;

WscHttpClient *wsc_http_client_new(struct event_base *base);
/* Every transfer must have ended or been cancelled. */
void wsc_http_client_free(WscHttpClient *client);

/* The request's texts and the hooks are borrowed until done. Past the number of connections that
 * the process can open, requests wait their turn, and their time-outs with them. */
WscTransfer *wsc_http_send(WscHttpClient *client, const WscHttpRequest *request,
                           const WscHttpHooks *hooks, void *data);
void wsc_http_cancel(WscTransfer *transfer);

/* The first header with this lowercase name, or NULL. The caller frees it. */
char *wsc_http_reply_header(const WscHttpReply *reply, const char *name);
/* A new object of all headers; the values of a repeated one are joined by commas. */
json_object *wsc_http_reply_headers(const WscHttpReply *reply);
/* The seconds that Retry-After asks for; 0 if it is missing, unreadable or past. */
double wsc_http_retry_after(const WscHttpReply *reply);

/* Whether the status tells of trouble that may be gone at another try. */
static inline bool wsc_status_may_pass(int status) {
    return status == 408 || status == 429 || status / 100 == 5;
}
