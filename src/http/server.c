#include "http/server.h"

#include "base/json.h"
#include "http/descriptors.h"
#include "http/guard.h"
#include "http/listener.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BODY_BYTES = 1 << 20, MOST_HEADER_BYTES = 64 * 1024, IDLE_SECONDS = 60 };

struct WscHttpServer {
    WscServerSettings settings;
    WscHttpHandler *handler;
    void *data;
    char *url, *token;
    struct evhttp *http;
    struct evhttp_bound_socket *socket; /* NULL once it drains */
    struct event *chores;
    GPtrArray *accepted; /* sockets whose closing is not watched yet */
    int connections;
    GQueue exchanges;
    GHashTable *writing; /* connections whose reply has not left */
    void (*drained)(void *data);
    void *drained_data;
};

typedef struct {
    WscExchange shown;
    WscHttpServer *server;
    struct evhttp_request *request;
    GList link;
    char *path;
    struct evkeyvalq query;
} Exchange;

static const struct {
    enum evhttp_cmd_type type;
    const char *name;
} METHODS[] = {
    {EVHTTP_REQ_GET, "GET"},         {EVHTTP_REQ_POST, "POST"},     {EVHTTP_REQ_HEAD, "HEAD"},
    {EVHTTP_REQ_PUT, "PUT"},         {EVHTTP_REQ_DELETE, "DELETE"}, {EVHTTP_REQ_PATCH, "PATCH"},
    {EVHTTP_REQ_OPTIONS, "OPTIONS"},
};

static void count_connections(WscHttpServer *server, int change) {
    server->connections += change;
    if (!server->socket)
        return;
    struct evconnlistener *listener = evhttp_bound_socket_get_listener(server->socket);
    if (server->connections < server->settings.max_connections)
        evconnlistener_enable(listener);
    else
        evconnlistener_disable(listener);
}

static void check_drained_soon(WscHttpServer *server) {
    if (server->drained)
        event_active(server->chores, 0, 0);
}

static void on_close(struct evhttp_connection *connection, void *data) {
    WscHttpServer *server = data;
    g_hash_table_remove(server->writing, connection);
    count_connections(server, -1);
    check_drained_soon(server);
}

static void on_written(struct evhttp_request *request, void *data) {
    WscHttpServer *server = data;
    g_hash_table_remove(server->writing, evhttp_request_get_connection(request));
    check_drained_soon(server);
}

/* libevent 2.1 tells of a new connection only by asking for its socket's buffers. Once it has set
 * those up, the argument of their callbacks is the connection. */
static struct bufferevent *on_accept(struct event_base *base, void *data) {
    WscHttpServer *server = data;
    struct bufferevent *socket = bufferevent_socket_new(base, -1, 0);
    bufferevent_incref(socket);
    g_ptr_array_add(server->accepted, socket);
    count_connections(server, +1);
    event_active(server->chores, 0, 0);
    return socket;
}

static void watch_accepted(WscHttpServer *server) {
    for (guint i = 0; i < server->accepted->len; i++) {
        void *connection = NULL;
        bufferevent_getcb(server->accepted->pdata[i], NULL, NULL, NULL, &connection);
        if (connection)
            evhttp_connection_set_closecb(connection, on_close, server);
        else
            count_connections(server, -1);
        bufferevent_decref(server->accepted->pdata[i]);
    }
    g_ptr_array_set_size(server->accepted, 0);
}

static void do_chores(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscHttpServer *server = data;
    watch_accepted(server);
    void (*drained)(void *) = server->drained;
    if (drained && !server->exchanges.length && !g_hash_table_size(server->writing)) {
        server->drained = NULL;
        drained(server->drained_data);
    }
}

static Exchange *exchange_new(WscHttpServer *server, struct evhttp_request *request) {
    Exchange *exchange = g_new0(Exchange, 1);
    exchange->server = server;
    exchange->request = request;
    exchange->link.data = exchange;
    g_queue_push_tail_link(&server->exchanges, &exchange->link);

    for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++)
        if (METHODS[i].type == evhttp_request_get_command(request))
            exchange->shown.method = METHODS[i].name;
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(request);
    exchange->shown.path = exchange->path = g_uri_unescape_string(evhttp_uri_get_path(uri), NULL);
    evhttp_parse_query_str(evhttp_uri_get_query(uri), &exchange->query);

    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    exchange->shown.length = evbuffer_get_length(body);
    evbuffer_add(body, "", 1);
    exchange->shown.body = (const char *)evbuffer_pullup(body, -1);
    return exchange;
}

static void exchange_free(Exchange *exchange) {
    g_queue_unlink(&exchange->server->exchanges, &exchange->link);
    evhttp_clear_headers(&exchange->query);
    g_free(exchange->path);
    g_free(exchange);
}

static WscRefusal refusal_for(const WscHttpServer *server, WscExchange *exchange) {
    if (!server->socket)
        return (WscRefusal){503, "the server is shutting down"};
    if (server->settings.unguarded)
        return (WscRefusal){0, NULL};
    if (!exchange->path)
        return (WscRefusal){400, "the path has a malformed % escape"};
    return wsc_guard_check(&server->settings, exchange);
}

static void on_request(struct evhttp_request *request, void *data) {
    WscHttpServer *server = data;
    WscExchange *exchange = &exchange_new(server, request)->shown;
    WscRefusal refusal = refusal_for(server, exchange);
    if (refusal.status == 401)
        wsc_exchange_add_header(exchange, "WWW-Authenticate", "Basic realm=\"wsc\"");
    if (refusal.status)
        wsc_exchange_refuse(exchange, refusal.status, refusal.reason);
    else
        server->handler(exchange, server->data);
}

static struct evhttp *bounded_http(struct event_base *base, WscHttpServer *server) {
    struct evhttp *http = evhttp_new(base);
    ev_uint16_t methods = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++)
        methods |= METHODS[i].type;
    evhttp_set_allowed_methods(http, methods);
    evhttp_set_max_headers_size(http, MOST_HEADER_BYTES);
    evhttp_set_max_body_size(http, (ev_ssize_t)server->settings.max_body);
    evhttp_set_timeout(http, IDLE_SECONDS);
    evhttp_set_default_content_type(http, NULL);
    evhttp_set_bevcb(http, on_accept, server);
    evhttp_set_gencb(http, on_request, server);
    return http;
}

WscHttpServer *wsc_http_server_new(struct event_base *base, const WscServerSettings *settings,
                                   WscHttpHandler *handler, void *data, WscDiags *diags) {
    WscServerSettings own = *settings;
    own.token = own.token && *own.token ? own.token : NULL;
    own.max_body = own.max_body ? own.max_body : DEFAULT_BODY_BYTES;
    int share = wsc_descriptor_share();
    own.max_connections = own.max_connections ? MIN(own.max_connections, share) : share;
    char *url = NULL;
    struct evconnlistener *listener = wsc_listen(base, &own, &url, diags);
    if (!listener)
        return NULL;
    /* Otherwise a client that leaves early would end the process. */
    signal(SIGPIPE, SIG_IGN);

    WscHttpServer *server = g_new0(WscHttpServer, 1);
    *server = (WscHttpServer){.settings = own, .handler = handler, .data = data, .url = url};
    server->settings.token = server->token = g_strdup(own.token);
    server->chores = event_new(base, -1, 0, do_chores, server);
    server->accepted = g_ptr_array_new();
    server->writing = g_hash_table_new(NULL, NULL);
    server->http = bounded_http(base, server);
    server->socket = evhttp_bind_listener(server->http, listener);
    return server;
}

void wsc_http_server_free(WscHttpServer *server) {
    if (!server)
        return;
    watch_accepted(server);
    server->socket = NULL;
    while (server->exchanges.head) {
        Exchange *exchange = server->exchanges.head->data;
        if (!evhttp_request_get_connection(exchange->request))
            evhttp_request_free(exchange->request);
        exchange_free(exchange);
    }
    evhttp_free(server->http);
    event_free(server->chores);
    g_ptr_array_unref(server->accepted);
    g_hash_table_unref(server->writing);
    g_free(server->token);
    g_free(server->url);
    g_free(server);
}

const char *wsc_http_server_url(const WscHttpServer *server) {
    return server->url;
}

void wsc_http_server_drain(WscHttpServer *server, void (*drained)(void *data), void *data) {
    if (server->socket)
        evhttp_del_accept_socket(server->http, g_steal_pointer(&server->socket));
    server->drained = drained;
    server->drained_data = data;
    check_drained_soon(server);
}

const char *wsc_exchange_header(WscExchange *exchange, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(((Exchange *)exchange)->request),
                              name);
}

const char *wsc_exchange_query(WscExchange *exchange, const char *name) {
    return evhttp_find_header(&((Exchange *)exchange)->query, name);
}

void wsc_exchange_add_header(WscExchange *exchange, const char *name, const char *value) {
    evhttp_add_header(evhttp_request_get_output_headers(((Exchange *)exchange)->request), name,
                      value);
}

void wsc_exchange_reply(WscExchange *exchange, int status, const char *type, const char *body,
                        size_t length) {
    WscHttpServer *server = ((Exchange *)exchange)->server;
    struct evhttp_request *request = ((Exchange *)exchange)->request;
    if (type)
        wsc_exchange_add_header(exchange, "Content-Type", type);
    if (!server->socket)
        wsc_exchange_add_header(exchange, "Connection", "close");
    /* libevent would send a body even where HTTP has none. */
    if (length && strcmp(exchange->method, "HEAD") != 0 && status != 204 && status != 304)
        evbuffer_add(evhttp_request_get_output_buffer(request), body, length);
    exchange_free((Exchange *)exchange);

    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    if (connection)
        g_hash_table_add(server->writing, connection);
    evhttp_request_set_on_complete_cb(request, on_written, server);
    evhttp_send_reply(request, status, NULL, NULL);
    check_drained_soon(server);
}

void wsc_exchange_refuse(WscExchange *exchange, int status, const char *reason) {
    g_autoptr(GString) body = g_string_new("{\"error\":");
    wsc_json_append_string(body, reason);
    g_string_append(body, "}\n");
    wsc_exchange_reply(exchange, status, "application/json", body->str, body->len);
}

bool wsc_http_server_takes(const char *method) {
    for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++)
        if (strcmp(METHODS[i].name, method) == 0)
            return true;
    return false;
}
