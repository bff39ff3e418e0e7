/* Within the server: which requests may reach its handler. */
#pragma once

#include "http/server.h"

#include <sys/socket.h>

typedef struct {
    int status; /* 0 lets the request in */
    const char *reason;
} WscRefusal;

WscRefusal wsc_guard_check(const WscServerSettings *settings, WscExchange *exchange);

bool wsc_is_loopback(const struct sockaddr *address);

/* Splits HOST:PORT or [HOST]:PORT. Returns the host, which the caller frees; *port is what follows
 * the colon, or NULL. */
char *wsc_split_address(const char *address, const char **port);
