#include "run/api.h"

#include "http/server.h"
#include "run/identity.h"
#include "run/metrics.h"
#include "run/openapi.h"
#include "run/worker.h"
#include "scenario/inputs.h"

#include <string.h>

static const char JSON[] = "application/json";
static const char RUN_PREFIX[] = "/runs/";

struct WscApi {
    WscEngine *engine;
    const WscScenario *scenario;
    WscHttpServer *server;
    WscWorker *worker;
    WscDiags *faults;
    GQueue requests;
    int most_runs;
    bool has_token;
    int64_t turned_away;

    bool server_drained, worker_stopped;
    void (*drained)(void *data);
    void *drained_data;
};

/* One that the engine or the journal will call back about. */
typedef struct {
    WscApi *api;
    GList link;
    WscExchange *exchange; /* NULL once it is answered */
} Request;

static Request *new_request(WscApi *api, WscExchange *exchange) {
    Request *request = g_new0(Request, 1);
    *request = (Request){api, {.data = request}, exchange};
    g_queue_push_tail_link(&api->requests, &request->link);
    return request;
}

static void check_drained(WscApi *api) {
    if (api->server_drained && api->worker_stopped && !api->requests.length)
        api->drained(api->drained_data);
}

static void end_request(Request *request) {
    WscApi *api = request->api;
    g_queue_unlink(&api->requests, &request->link);
    g_free(request);
    check_drained(api);
}

static void reply_json(WscExchange *exchange, int status, const char *line) {
    g_autofree char *body = g_strconcat(line, "\n", NULL);
    wsc_exchange_reply(exchange, status, JSON, body, strlen(body));
}

static void refuse_for_now(WscExchange *exchange, const char *reason) {
    wsc_exchange_add_header(exchange, "Retry-After", "1");
    wsc_exchange_refuse(exchange, 503, reason);
}

static void on_accepted(void *data, const char *id) {
    Request *request = data;
    g_autofree char *segment = g_uri_escape_string(id, NULL, false);
    g_autofree char *location = g_strconcat(RUN_PREFIX, segment, NULL);
    g_autofree char *line = wsc_pending_line(id, "running");
    wsc_exchange_add_header(request->exchange, "Location", location);
    reply_json(g_steal_pointer(&request->exchange), 202, line);
}

static void reply_result(WscExchange *exchange, const WscResult *result) {
    if (!result->line)
        refuse_for_now(exchange, "the server had to leave the run unfinished");
    else if (result->status == WSC_STATUS_INVALID)
        reply_json(exchange, result->conflict ? 409 : 400, result->line);
    else
        reply_json(exchange, 200, result->line);
}

static void on_done(void *data, const WscResult *result) {
    Request *request = data;
    if (request->exchange)
        reply_result(request->exchange, result);
    wsc_worker_wake(request->api->worker);
    end_request(request);
}

static bool wants_to_wait(WscExchange *exchange) {
    const char *wait = wsc_exchange_query(exchange, "wait");
    if (wait)
        return strcmp(wait, "false") != 0 && strcmp(wait, "0") != 0 && strcmp(wait, "no") != 0;
    const char *preferences = wsc_exchange_header(exchange, "Prefer");
    return !preferences || !strstr(preferences, "respond-async");
}

/* The header's specification puts quotes around the key, and most clients leave them out. */
static char *idempotency_key(WscExchange *exchange) {
    const char *key = wsc_exchange_header(exchange, "Idempotency-Key");
    size_t length = key ? strlen(key) : 0;
    bool quoted = length >= 2 && key[0] == '"' && key[length - 1] == '"';
    return quoted ? g_strndup(key + 1, length - 2) : g_strdup(key);
}

static json_object *read_body(const WscExchange *exchange, WscDiags *diags) {
    if (!exchange->length)
        return json_object_new_object();
    g_autoptr(json_object) body = NULL;
    WscJsonFault fault;
    if (!wsc_json_parse(exchange->body, exchange->length, &body, &fault))
        wsc_error(diags, WSC_NOWHERE, "the body is not JSON: %s at byte %zu", fault.reason,
                  fault.offset);
    else if (!json_object_is_type(body, json_type_object))
        wsc_error(diags, WSC_NOWHERE, "the body must be a JSON object of inputs");
    else
        return g_steal_pointer(&body);
    return NULL;
}

static json_object *read_run(WscApi *api, WscExchange *exchange, char **id) {
    g_autoptr(json_object) body = read_body(exchange, api->faults);
    g_autofree char *field = NULL;
    bool id_is_input = wsc_scenario_input(api->scenario, "id") != WSC_NONE;
    if (!body || (!id_is_input && !wsc_take_id_field(api->scenario, body, &field, api->faults)))
        return NULL;
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(api->scenario, body, WSC_INPUTS_TYPED, WSC_NOWHERE, api->faults);
    g_autofree char *key = idempotency_key(exchange);
    if (!inputs ||
        !wsc_choose_id(api->scenario, key ? key : field, inputs, id, WSC_NOWHERE, api->faults))
        return NULL;
    return g_steal_pointer(&inputs);
}

static void refuse_run(WscApi *api, WscExchange *exchange) {
    g_autofree char *problem = wsc_diags_summary(api->faults);
    WscResult result = {.status = WSC_STATUS_INVALID, .problem = problem};
    g_autofree char *line = wsc_refusal_line(&result);
    result.line = line;
    wsc_totals_add_run(wsc_engine_totals(api->engine), &result);
    reply_result(exchange, &result);
}

static void post_run(WscApi *api, WscExchange *exchange) {
    static const WscJobHooks waiting = {.done = on_done};
    static const WscJobHooks not_waiting = {.accepted = on_accepted, .done = on_done};
    if (wsc_engine_load(api->engine) >= api->most_runs) {
        api->turned_away++;
        refuse_for_now(exchange, "the server has as many runs as it takes");
        return;
    }
    wsc_diags_clear(api->faults);
    g_autofree char *id = NULL;
    g_autoptr(json_object) inputs = read_run(api, exchange, &id);
    if (!inputs) {
        refuse_run(api, exchange);
        return;
    }
    WscJobOrder order = {
        .id = id,
        .inputs = inputs,
        .queued = !wsc_has_secret_inputs(api->scenario),
        .traceparent = wsc_exchange_header(exchange, "traceparent"),
        .hooks = wants_to_wait(exchange) ? &waiting : &not_waiting,
        .data = new_request(api, exchange),
    };
    wsc_engine_start(api->engine, &order);
}

static void on_found(void *data, const WscRunRecord *record) {
    Request *request = data;
    if (!record) {
        wsc_exchange_refuse(request->exchange, 404, "there is no run with this id");
    } else if (record->result) {
        reply_json(request->exchange, 200, record->result);
    } else {
        g_autofree char *line = wsc_pending_line(record->id, wsc_run_record_state(record));
        reply_json(request->exchange, 200, line);
    }
    end_request(request);
}

static void get_run(WscApi *api, WscExchange *exchange) {
    const char *id = exchange->path + strlen(RUN_PREFIX);
    Request *request = new_request(api, exchange);
    if (g_utf8_validate(id, -1, NULL))
        wsc_journal_find(wsc_engine_journal(api->engine), id, on_found, request);
    else
        on_found(request, NULL);
}

static void get_health(WscApi *api G_GNUC_UNUSED, WscExchange *exchange) {
    reply_json(exchange, 200, "{\"status\":\"ok\"}");
}

static void get_metrics(WscApi *api, WscExchange *exchange) {
    int running = wsc_engine_running(api->engine);
    WscLoad load = {running, wsc_engine_load(api->engine) - running, api->turned_away};
    g_autoptr(GString) text = wsc_metrics(wsc_engine_totals(api->engine), &load);
    wsc_exchange_reply(exchange, 200, "text/plain; version=0.0.4; charset=utf-8", text->str,
                       text->len);
}

static void get_description(WscApi *api, WscExchange *exchange) {
    g_autoptr(json_object) description = wsc_openapi(api->scenario, api->has_token);
    reply_json(exchange, 200, wsc_json_text(description));
}

static void on_exchange(WscExchange *exchange, void *data) {
    static const struct {
        const char *method, *path; /* one that ends in / stands for all below it */
        void (*answer)(WscApi *api, WscExchange *exchange);
    } routes[] = {
        {"POST", "/runs", post_run},
        {"GET", RUN_PREFIX, get_run},
        {"GET", "/healthz", get_health},
        {"GET", "/metrics", get_metrics},
        {"GET", "/openapi.json", get_description},
    };
    const char *method = strcmp(exchange->method, "HEAD") == 0 ? "GET" : exchange->method;
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        const char *path = routes[i].path;
        if (g_str_has_suffix(path, "/") ? !g_str_has_prefix(exchange->path, path)
                                        : strcmp(exchange->path, path) != 0)
            continue;
        if (strcmp(method, routes[i].method) == 0) {
            routes[i].answer(data, exchange);
        } else {
            wsc_exchange_add_header(exchange, "Allow", routes[i].method);
            wsc_exchange_refuse(exchange, 405, "this path takes another method");
        }
        return;
    }
    wsc_exchange_refuse(exchange, 404, "there is no such path: /openapi.json lists them");
}

static void on_worker_stopped(void *data) {
    WscApi *api = data;
    api->worker_stopped = true;
    check_drained(api);
}

static void on_server_drained(void *data) {
    WscApi *api = data;
    api->server_drained = true;
    check_drained(api);
}

WscApi *wsc_api_new(struct event_base *loop, WscEngine *engine, const WscApiSettings *settings,
                    WscDiags *diags) {
    WscApi *api = g_new0(WscApi, 1);
    WscServerSettings server = {
        .address = settings->address, .token = settings->token, .open_path = "/healthz"};
    api->server = wsc_http_server_new(loop, &server, on_exchange, api, diags);
    if (!api->server) {
        g_free(api);
        return NULL;
    }
    api->engine = engine;
    api->scenario = wsc_engine_settings(engine)->scenario;
    api->most_runs = wsc_engine_settings(engine)->most_running + settings->most_waiting;
    api->has_token = settings->token != NULL;
    api->faults = wsc_diags_new();
    api->worker = wsc_worker_new(loop, engine,
                                 &(WscWorkerSettings){.stopped = on_worker_stopped, .data = api});
    return api;
}

void wsc_api_free(WscApi *api) {
    while (api->requests.length)
        g_free(g_queue_pop_head_link(&api->requests)->data);
    wsc_worker_free(api->worker);
    wsc_http_server_free(api->server);
    wsc_diags_free(api->faults);
    g_free(api);
}

const char *wsc_api_url(const WscApi *api) {
    return wsc_http_server_url(api->server);
}

void wsc_api_drain(WscApi *api, void (*drained)(void *data), void *data) {
    api->drained = drained;
    api->drained_data = data;
    wsc_worker_stop(api->worker);
    wsc_http_server_drain(api->server, on_server_drained, api);
}
