#include "http/listener.h"

#include "http/guard.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>

typedef struct addrinfo Addresses;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Addresses, freeaddrinfo)

static Addresses *resolve(const char *address, WscDiags *diags) {
    const char *port = NULL;
    g_autofree char *host = wsc_split_address(address, &port);
    if (!port || !g_ascii_string_to_unsigned(port, 10, 0, G_MAXUINT16, NULL, NULL)) {
        wsc_error(diags, WSC_NOWHERE, "'%s' is not an address to listen on", address);
        wsc_hint(diags, "type HOST:PORT, such as 127.0.0.1:8080");
        return NULL;
    }
    bool is_local = !*host || strcmp(host, "localhost") == 0;
    Addresses wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    Addresses *found = NULL;
    int code = getaddrinfo(is_local ? "127.0.0.1" : host, port, &wanted, &found);
    if (code != 0)
        wsc_error(diags, WSC_NOWHERE, "cannot resolve '%s': %s", host, gai_strerror(code));
    return found;
}

static char *url_of(evutil_socket_t socket) {
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(socket, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return g_strdup_printf(address.ss_family == AF_INET6 ? "http://[%s]:%s" : "http://%s:%s", host,
                           port);
}

struct evconnlistener *wsc_listen(struct event_base *base, const WscServerSettings *settings,
                                  char **url, WscDiags *diags) {
    g_autoptr(Addresses) address = resolve(settings->address, diags);
    if (!address)
        return NULL;
    if (!settings->token && !wsc_is_loopback(address->ai_addr)) {
        wsc_error(diags, WSC_NOWHERE, "other machines can reach %s, so it needs a token",
                  settings->address);
        wsc_hint(diags, "set " WSC_TOKEN_VARIABLE ", or listen on 127.0.0.1");
        return NULL;
    }
    struct evconnlistener *listener = evconnlistener_new_bind(
        base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        SOMAXCONN, address->ai_addr, (int)address->ai_addrlen);
    if (!listener) {
        wsc_fail(diags, "cannot listen on %s: %s", settings->address, g_strerror(errno));
        return NULL;
    }
    evutil_socket_t socket = evconnlistener_get_fd(listener);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    *url = url_of(socket);
    return listener;
}
