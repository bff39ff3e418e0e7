#include "http/guard.h"

#include <arpa/inet.h>
#include <event2/util.h>
#include <string.h>

bool wsc_is_loopback(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

char *wsc_split_address(const char *address, const char **port) {
    const char *bracket = *address == '[' ? strchr(address, ']') : NULL;
    const char *colon = strchrnul(bracket ? bracket : address, ':');
    *port = *colon ? colon + 1 : NULL;
    return bracket ? g_strndup(address + 1, bracket - address - 1)
                   : g_strndup(address, colon - address);
}

static bool names_loopback(const char *host_header) {
    const char *port = NULL;
    g_autofree char *host = wsc_split_address(host_header, &port);
    struct sockaddr_storage address = {0};
    int length = sizeof address;
    return g_ascii_strcasecmp(host, "localhost") == 0 ||
           (evutil_parse_sockaddr_port(host, (struct sockaddr *)&address, &length) == 0 &&
            wsc_is_loopback((struct sockaddr *)&address));
}

/* Takes the same time wherever the two differ. */
static bool is_token(const char *given, const char *token) {
    size_t length = strlen(token);
    if (strlen(given) != length)
        return false;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= given[i] ^ token[i];
    return difference == 0;
}

static const char *credentials_of(const char *authorization, const char *scheme) {
    size_t length = strlen(scheme);
    if (!authorization || g_ascii_strncasecmp(authorization, scheme, length) != 0)
        return NULL;
    return authorization + length + strspn(authorization + length, " ");
}

static bool carries_token(const char *authorization, const char *token) {
    const char *bearer = credentials_of(authorization, "Bearer ");
    const char *basic = credentials_of(authorization, "Basic ");
    if (!basic)
        return bearer && is_token(bearer, token);
    size_t length = 0;
    g_autofree guchar *bytes = g_base64_decode(basic, &length);
    g_autofree char *pair = g_strndup((const char *)bytes, length);
    const char *colon = pair ? strchr(pair, ':') : NULL;
    return colon && is_token(colon + 1, token);
}

static bool comes_from_page(WscExchange *exchange) {
    const char *site = wsc_exchange_header(exchange, "Sec-Fetch-Site");
    return wsc_exchange_header(exchange, "Origin") || (site && strcmp(site, "none") != 0);
}

/* Old browsers name no origin for a form. But one that is URL-encoded cannot start with a brace:
 * that is JSON from a client such as curl -d, which gives this type by default. */
static bool forms_can_send(WscExchange *exchange) {
    const char *stated = wsc_exchange_header(exchange, "Content-Type");
    g_autofree char *type = g_ascii_strdown(stated ? stated : "", -1);
    type[strcspn(type, ";,")] = '\0';
    g_strstrip(type);
    if (!*type || strcmp(type, "application/x-www-form-urlencoded") == 0)
        return *exchange->body != '{';
    return strcmp(type, "text/plain") == 0 || strcmp(type, "multipart/form-data") == 0;
}

WscRefusal wsc_guard_check(const WscServerSettings *settings, WscExchange *exchange) {
    const char *host = wsc_exchange_header(exchange, "Host");
    if (comes_from_page(exchange))
        return (WscRefusal){403, "requests from web pages are not taken"};
    if (!settings->token && host && !names_loopback(host))
        return (WscRefusal){
            403,
            "to be reached by this host name, the server needs a token in " WSC_TOKEN_VARIABLE};
    if (settings->token && g_strcmp0(exchange->path, settings->open_path) != 0 &&
        !carries_token(wsc_exchange_header(exchange, "Authorization"), settings->token))
        return (WscRefusal){401, "the token is missing or wrong: send Authorization: Bearer TOKEN"};
    if (strcmp(exchange->method, "POST") == 0 && forms_can_send(exchange))
        return (WscRefusal){415, "send Content-Type: application/json, or text/xml for SOAP"};
    return (WscRefusal){0, NULL};
}
