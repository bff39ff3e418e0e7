/* Within the client: one request and its reply, on a libcurl handle that later requests reuse. */
#pragma once

#include "http/client.h"

#include <curl/curl.h>

typedef struct WscLane WscLane;

struct WscTransfer {
    WscHttpClient *client;
    WscLane *lane; /* NULL while it waits its turn */
    GList link;
    WscHttpRequest request;
    const WscHttpHooks *hooks;
    void *data;

    CURL *easy;
    const char *system_ca;
    struct curl_slist *header_list;
    GString *headers, *body;
    double started;
    bool sent;
    const char *refusal; /* why one of our callbacks ended it */
    bool refused_for_good;
    char error[CURL_ERROR_SIZE];
};

WscTransfer *wsc_transfer_new(void);
void wsc_transfer_free(WscTransfer *transfer);

/* Sets the handle up for transfer->request. */
void wsc_transfer_prepare(WscTransfer *transfer);
WscHttpReply wsc_transfer_reply(WscTransfer *transfer, CURLcode code);
/* Lets go of what the last request and its reply took. */
void wsc_transfer_clear(WscTransfer *transfer);
