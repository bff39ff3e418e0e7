/* Within the server: the socket that it listens on. */
#pragma once

#include "http/server.h"

#include <event2/listener.h>

/* Sets *url, which the caller frees. NULL after errors, also off loopback without a token. */
struct evconnlistener *wsc_listen(struct event_base *base, const WscServerSettings *settings,
                                  char **url, WscDiags *diags);
