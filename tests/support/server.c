/* A scriptable HTTP server for tests, on a free loopback port. It shares no code with the product.
 *
 *     server SCRIPT LOG URL_FILE
 *
 * Each line of SCRIPT is PATH, then steps, then a reply:
 *
 *     /pay     times=2 503
 *     /pay     delay=50 201 Location:/pay/7 {"id": {n}}
 *     /slow*   stall
 *
 * A request takes the first line whose PATH (a shell pattern, held against the path without its
 * query) fits and that is not used up; without one it gets 404. Steps:
 *
 *     times=N   the line serves N requests    every=N   it serves each Nth request that it sees
 *     if=TEXT   the request must hold TEXT    reused    only on a connection that has served one
 *     delay=MS  waits before going on         until=F   waits for the file F to exist
 *     stall     never replies                 close     closes without a reply
 *     reset     resets the connection         cut       closes halfway through the reply's body
 *
 * A reply is a status, headers as Name:value (~ for a space) and the rest of the line as its body,
 * or @FILE. In both, {n} is the request's number, {target} its path and query, {body} its body, and
 * {Name} any header of it. The type is application/json unless a header says otherwise.
 *
 * SCRIPT is read again, and its counts start over, whenever the file is replaced. Before any step,
 * LOG gets a JSON line: n, at (seconds), connection, active (requests awaiting a reply, with this
 * one), method, target, path and query (decoded), headers (lowercase names) and body. */
#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <fnmatch.h>
#include <glib.h>
#include <json.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>

typedef struct {
    char **words;
    int seen, served;
} Rule;

typedef struct {
    struct event_base *base;
    const char *script;
    struct stat script_version;
    GPtrArray *rules;
    FILE *log;
    int requests, connections, active;
} Server;

typedef struct {
    Server *server;
    struct bufferevent *socket;
    struct event *timer;
    int number, served;
    json_object *request; /* the one awaiting its reply */
    char **words;         /* of its rule */
    int step;
} Connection;

static void free_rule(void *data) {
    Rule *rule = data;
    g_strfreev(rule->words);
    g_free(rule);
}

static void read_script(Server *server) {
    struct stat now = {0};
    g_autofree char *text = NULL;
    if (stat(server->script, &now) != 0 ||
        (now.st_ino == server->script_version.st_ino &&
         now.st_mtim.tv_nsec == server->script_version.st_mtim.tv_nsec) ||
        !g_file_get_contents(server->script, &text, NULL, NULL))
        return;
    server->script_version = now;
    g_ptr_array_set_size(server->rules, 0);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line))
            continue;
        Rule *rule = g_new0(Rule, 1);
        rule->words = g_strsplit(*line, " ", -1);
        g_ptr_array_add(server->rules, rule);
    }
}

static const char *field(json_object *object, const char *name) {
    return json_object_get_string(json_object_object_get(object, name));
}

static const char *argument(const char *word, const char *step) {
    return g_str_has_prefix(word, step) ? word + strlen(step) : NULL;
}

static int number_in(const char *text) {
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
}

static bool takes(Rule *rule, const Connection *connection, const char *raw) {
    if (fnmatch(rule->words[0], field(connection->request, "path"), 0) != 0)
        return false;
    int times = G_MAXINT, every = 1;
    for (char **word = rule->words + 1; *word && !g_ascii_isdigit(**word); word++) {
        const char *wanted = argument(*word, "if=");
        if ((wanted && !strstr(raw, wanted)) ||
            (g_str_equal(*word, "reused") && !connection->served))
            return false;
        if (argument(*word, "times="))
            times = number_in(argument(*word, "times="));
        if (argument(*word, "every="))
            every = number_in(argument(*word, "every="));
    }
    return ++rule->seen % MAX(every, 1) == 0 && rule->served++ < times;
}

static void end_request(Connection *connection) {
    connection->server->active -= connection->request != NULL;
    json_object_put(g_steal_pointer(&connection->request));
    g_clear_pointer(&connection->words, g_strfreev);
    connection->served++;
}

static void hang_up(Connection *connection) {
    end_request(connection);
    event_free(connection->timer);
    bufferevent_free(connection->socket);
    g_free(connection);
}

static void append_filled(GString *out, const char *text, json_object *request) {
    for (; *text; text++) {
        size_t length = *text == '{' ? strcspn(text + 1, "{}") : 0;
        g_autofree char *name = length ? g_ascii_strdown(text + 1, (gssize)length) : NULL;
        const char *value = name ? field(request, name) : NULL;
        if (name && !value)
            value = field(json_object_object_get(request, "headers"), name);
        if (value) {
            g_string_append(out, value);
            text += length + 1;
        } else {
            g_string_append_c(out, *text);
        }
    }
}

static GString *reply_body(char **words, json_object *request) {
    g_autofree char *rest = g_strjoinv(" ", words);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (*rest == '@' && g_file_get_contents(rest + 1, &bytes, &length, NULL))
        return g_string_new_len(bytes, (gssize)length);
    GString *body = g_string_new("");
    append_filled(body, rest, request);
    return body;
}

static void reply(Connection *connection, char **word, bool cut) {
    g_autoptr(GString) out = g_string_new("");
    g_string_printf(out, "HTTP/1.1 %s Scripted\r\n", *word ? *word++ : "200");
    for (; *word && g_ascii_isupper(**word) && strchr(*word, ':'); word++) {
        append_filled(out, g_strdelimit(*word, "~", ' '), connection->request);
        g_string_append(out, "\r\n");
    }
    if (!strstr(out->str, "Content-Type:"))
        g_string_append(out, "Content-Type: application/json\r\n");
    g_autoptr(GString) body = reply_body(word, connection->request);
    g_string_append_printf(out, "Content-Length: %zu\r\n\r\n", body->len);
    if (!g_str_equal(field(connection->request, "method"), "HEAD"))
        g_string_append_len(out, body->str, (gssize)(cut ? body->len / 2 : body->len));
    if (cut) {
        send(bufferevent_getfd(connection->socket), out->str, out->len, 0);
        hang_up(connection);
        return;
    }
    bufferevent_write(connection->socket, out->str, out->len);
    end_request(connection);
}

static void wait_for(Connection *connection, int milliseconds) {
    evtimer_add(connection->timer,
                (&(struct timeval){milliseconds / 1000, milliseconds % 1000 * 1000}));
}

static void take_steps(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Connection *connection = data;
    bool cut = false;
    const char *word = NULL;
    while ((word = connection->words[connection->step]) && !g_ascii_isdigit(*word)) {
        if (argument(word, "until=") &&
            !g_file_test(argument(word, "until="), G_FILE_TEST_EXISTS)) {
            wait_for(connection, 10);
            return;
        }
        connection->step++;
        cut = cut || g_str_equal(word, "cut");
        if (argument(word, "delay=")) {
            wait_for(connection, number_in(argument(word, "delay=")));
            return;
        }
        if (g_str_equal(word, "stall"))
            return;
        if (g_str_equal(word, "reset"))
            setsockopt(bufferevent_getfd(connection->socket), SOL_SOCKET, SO_LINGER,
                       &(struct linger){1, 0}, sizeof(struct linger));
        if (g_str_equal(word, "reset") || g_str_equal(word, "close")) {
            hang_up(connection);
            return;
        }
    }
    reply(connection, connection->words + connection->step, cut);
}

static void add_text(json_object *object, const char *name, const char *text) {
    json_object_object_add(object, name, json_object_new_string(text ? text : ""));
}

static void add_target(json_object *request, const char *target) {
    add_text(request, "target", target);
    const char *mark = strchrnul(target, '?');
    g_autofree char *path = g_uri_unescape_segment(target, mark, NULL);
    add_text(request, "path", path);
    json_object *query = json_object_new_object();
    json_object_object_add(request, "query", query);
    GUriParamsIter pairs;
    g_uri_params_iter_init(&pairs, mark + (*mark == '?'), -1, "&", G_URI_PARAMS_WWW_FORM);
    char *name = NULL, *value = NULL;
    while (g_uri_params_iter_next(&pairs, &name, &value, NULL)) {
        add_text(query, name, value);
        g_free(name);
        g_free(value);
    }
}

static json_object *parse_head(const char *head) {
    json_object *request = json_object_new_object(), *headers = json_object_new_object();
    g_auto(GStrv) lines = g_strsplit(head, "\r\n", -1);
    g_auto(GStrv) first = g_strsplit(lines[0] ? lines[0] : "", " ", 3);
    add_text(request, "method", first[0]);
    add_target(request, first[0] && first[1] ? first[1] : "");
    for (char **line = lines + (lines[0] != NULL); *line; line++) {
        char *colon = strchr(*line, ':');
        g_autofree char *name = colon ? g_ascii_strdown(*line, colon - *line) : NULL;
        if (name)
            add_text(headers, name, g_strstrip(colon + 1));
    }
    json_object_object_add(request, "headers", headers);
    return request;
}

static void book(Connection *connection, json_object *request) {
    Server *server = connection->server;
    connection->request = request;
    json_object_object_add(request, "n", json_object_new_int(++server->requests));
    json_object_object_add(request, "at",
                           json_object_new_double((double)g_get_real_time() / G_USEC_PER_SEC));
    json_object_object_add(request, "connection", json_object_new_int(connection->number));
    json_object_object_add(request, "active", json_object_new_int(++server->active));
    fprintf(server->log, "%s\n",
            json_object_to_json_string_ext(request, JSON_C_TO_STRING_NOSLASHESCAPE));
    fflush(server->log);
}

static void on_bytes(struct bufferevent *socket, void *data) {
    Connection *connection = data;
    struct evbuffer *input = bufferevent_get_input(socket);
    ev_ssize_t head_length = evbuffer_search(input, "\r\n\r\n", 4, NULL).pos;
    if (connection->request || head_length < 0)
        return;
    g_autofree char *head = g_strndup((char *)evbuffer_pullup(input, head_length), head_length);
    json_object *request = parse_head(head ? head : "");
    size_t total = (size_t)head_length + 4 +
                   number_in(field(json_object_object_get(request, "headers"), "content-length"));
    if (evbuffer_get_length(input) < total) {
        json_object_put(request);
        return;
    }
    g_autofree char *raw = g_malloc0(total + 1);
    evbuffer_remove(input, raw, total);
    add_text(request, "body", raw + head_length + 4);
    book(connection, request);

    read_script(connection->server);
    GPtrArray *rules = connection->server->rules;
    for (guint i = 0; i < rules->len && !connection->words; i++)
        if (takes(rules->pdata[i], connection, raw))
            connection->words = g_strdupv(((Rule *)rules->pdata[i])->words);
    if (!connection->words)
        connection->words = g_strsplit("* 404", " ", -1);
    connection->step = 1;
    take_steps(-1, 0, connection);
}

static void on_end(struct bufferevent *socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    hang_up(data);
}

static void on_accept(struct evconnlistener *listener G_GNUC_UNUSED, evutil_socket_t socket,
                      struct sockaddr *peer G_GNUC_UNUSED, int length G_GNUC_UNUSED, void *data) {
    Connection *connection = g_new0(Connection, 1);
    Server *server = connection->server = data;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    connection->number = ++server->connections;
    connection->timer = evtimer_new(server->base, take_steps, connection);
    connection->socket = bufferevent_socket_new(server->base, socket, BEV_OPT_CLOSE_ON_FREE);
    bufferevent_setcb(connection->socket, on_bytes, NULL, on_end, connection);
    bufferevent_enable(connection->socket, EV_READ);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: server SCRIPT LOG URL_FILE\n", stderr);
        return 2;
    }
    signal(SIGPIPE, SIG_IGN);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    Server server = {.base = event_base_new(),
                     .script = argv[1],
                     .rules = g_ptr_array_new_with_free_func(free_rule),
                     .log = fopen(argv[2], "a")};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    struct evconnlistener *listener = evconnlistener_new_bind(
        server.base, on_accept, &server, 0, SOMAXCONN, (struct sockaddr *)&address, (int)length);
    if (!server.log || !listener ||
        getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address, &length) != 0) {
        perror("server");
        _Exit(1);
    }
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d\n", ntohs(address.sin_port));
    g_file_set_contents_full(argv[3], url, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    _Exit(event_base_dispatch(server.base));
}
