#include "run/mock.h"

#include "http/server.h"
#include "model/truth.h"
#include "run/call/uses.h"
#include "run/example.h"

#include <math.h>
#include <string.h>

enum { MOST_REQUEST_BYTES = 64 << 20 };

typedef struct {
    WscExample example;
    bool known, fits;
} Reply;

typedef struct {
    Reply *replies; /* for each outcome; NULL where they depend on a run's data */
    bool prepared;
} Role;

/* Counted, since runs with the same inputs share one. */
typedef struct {
    WscModel *model;
    json_object *inputs;
} Truth;

typedef struct {
    Truth *truth; /* of the latest run */
    Role *roles;  /* for each service */
} Stage;

struct WscMock {
    const WscScenario *scenario;
    WscWorld *world;
    uint64_t seed;
    WscArena *arena;
    Stage *stages; /* for each era */
    WscHttpServer *server;
    GHashTable *runs; /* by ticket */
    uint64_t tickets;
};

struct WscMockRun {
    WscMock *mock;
    Stage *stage;
    Truth *truth;
    WscRandom random;
    int32_t *values;
    char ticket[24];

    /* The call under way. */
    int service, situation, outcome;
    Reply reply;
    WscArena *arena;
};

static void on_request(WscExchange *exchange, void *data) {
    static const char *const of_transport[] = {"content-length", "content-encoding",
                                               "transfer-encoding", "connection", NULL};
    const WscMock *mock = data;
    const char *ticket = wsc_exchange_header(exchange, WSC_MOCK_HEADER);
    const WscMockRun *run = ticket ? g_hash_table_lookup(mock->runs, ticket) : NULL;
    if (!run || !run->reply.known) {
        wsc_exchange_refuse(exchange, 404, "the mock answers only the runs of its own process");
        return;
    }
    const WscExample *example = &run->reply.example;
    const char *body = example->body ? example->body : "";
    const char *type = *body == '<'                   ? "text/xml"
                       : *body == '{' || *body == '[' ? "application/json"
                                                      : "text/plain";
    json_object_iter header;
    if (example->headers) {
        json_object_object_foreachC(example->headers, header) {
            if (!g_strv_contains(of_transport, header.key))
                wsc_exchange_add_header(exchange, header.key, wsc_json_plain_text(header.val));
        }
    }
    wsc_exchange_reply(exchange, example->status,
                       json_object_object_get(example->headers, "content-type") ? NULL : type, body,
                       strlen(body));
}

WscMock *wsc_mock_new(struct event_base *base, const WscScenario *scenario, const char *world_path,
                      uint64_t seed, WscDiags *diags) {
    WscWorld *world = wsc_world_load(scenario, world_path, diags);
    if (!world)
        return NULL;
    g_autoptr(WscMock) mock = g_new(WscMock, 1);
    *mock = (WscMock){.scenario = scenario,
                      .world = world,
                      .seed = seed,
                      .arena = wsc_arena_new(),
                      .runs = g_hash_table_new(g_str_hash, g_str_equal)};
    mock->stages = wsc_arena_new0(mock->arena, Stage, world->era_count);
    for (int i = 0; i < world->era_count; i++)
        mock->stages[i].roles = wsc_arena_new0(mock->arena, Role, scenario->service_count);
    WscServerSettings settings = {
        .address = ":0", .max_body = MOST_REQUEST_BYTES, .unguarded = true};
    mock->server = wsc_http_server_new(base, &settings, on_request, mock, diags);
    return mock->server ? g_steal_pointer(&mock) : NULL;
}

static void clear_truth(void *data) {
    Truth *truth = data;
    wsc_model_free(truth->model);
    json_object_put(truth->inputs);
}

static void release_truth(Truth *truth) {
    if (truth)
        g_rc_box_release_full(truth, clear_truth);
}

void wsc_mock_free(WscMock *mock) {
    if (!mock)
        return;
    wsc_http_server_free(mock->server);
    for (int i = 0; i < mock->world->era_count; i++)
        release_truth(mock->stages[i].truth);
    g_hash_table_unref(mock->runs);
    wsc_arena_free(mock->arena);
    wsc_world_free(mock->world);
    g_free(mock);
}

const char *wsc_mock_url(const WscMock *mock) {
    return wsc_http_server_url(mock->server);
}

const char *wsc_mock_method(const char *method) {
    return wsc_http_server_takes(method) ? method : "POST";
}

static bool shape_alike(const WscScenario *scenario, json_object *a, json_object *b) {
    for (int i = 0; i < scenario->input_count; i++) {
        const char *name = scenario->inputs[i].name;
        if (scenario->inputs[i].shapes_plan &&
            !json_object_equal(json_object_object_get(a, name), json_object_object_get(b, name)))
            return false;
    }
    return true;
}

WscMockRun *wsc_mock_run_new(WscMock *mock, int64_t number, json_object *inputs, WscDiags *diags) {
    int era = wsc_world_era(mock->world, number);
    const WscScenario *scenario = mock->world->eras[era].scenario;
    Stage *stage = &mock->stages[era];
    if (!stage->truth || !shape_alike(scenario, stage->truth->inputs, inputs)) {
        WscModel *model = wsc_model_new(scenario, inputs, diags);
        if (!model)
            return NULL;
        release_truth(stage->truth);
        stage->truth = g_rc_box_dup(sizeof(Truth), (&(Truth){model, json_object_get(inputs)}));
    }
    WscMockRun *run = g_new0(WscMockRun, 1);
    run->mock = mock;
    run->stage = stage;
    run->truth = g_rc_box_acquire(stage->truth);
    run->random = wsc_random_seeded(wsc_mix(mock->seed) + (uint64_t)number);
    run->values = g_new0(int32_t, scenario->variable_count + 1);
    wsc_truth_start(run->truth->model, run->values, &run->random);
    g_snprintf(run->ticket, sizeof run->ticket, "%" G_GUINT64_FORMAT, ++mock->tickets);
    g_hash_table_insert(mock->runs, run->ticket, run);
    return run;
}

void wsc_mock_run_free(WscMockRun *run) {
    if (!run)
        return;
    g_hash_table_remove(run->mock->runs, run->ticket);
    release_truth(run->truth);
    g_clear_pointer(&run->arena, wsc_arena_free);
    g_free(run->values);
    g_free(run);
}

/* An outage is a status that is no answer and leaves no doubt. */
static Reply outage_reply(const WscService *service, const WscScope *scope) {
    WscExample example = {.status = service->effects == WSC_NO_EFFECTS ? 503 : 408,
                          .body = "the mock plays an outage"};
    WscVerdict verdict = wsc_example_classify(service, &example, scope);
    json_object_put(verdict.saved);
    return (Reply){example, true, verdict.outcome == WSC_NONE};
}

static Reply make_reply(const WscMockRun *run, const WscScope *scope, WscArena *arena) {
    const WscScenario *scenario = run->truth->model->scenario;
    const WscService *service = &scenario->services[run->service];
    if (run->outcome >= service->declared_count)
        return outage_reply(service, scope);
    Reply reply = {.known = true};
    reply.fits = wsc_example_for(scenario, service, run->outcome, scope, arena, &reply.example);
    return reply;
}

static Reply reply_for(WscMockRun *run, const WscService *service, const WscScope *scope) {
    Role *role = &run->stage->roles[run->service];
    if (!role->prepared) {
        bool varies = wsc_answers_read(service, "input") || wsc_answers_read(service, "saved");
        *role = (Role){
            varies ? NULL : wsc_arena_new0(run->mock->arena, Reply, service->outcome_count), true};
    }
    if (!role->replies) {
        g_clear_pointer(&run->arena, wsc_arena_free);
        run->arena = wsc_arena_new();
        return make_reply(run, scope, run->arena);
    }
    if (!role->replies[run->outcome].known)
        role->replies[run->outcome] = make_reply(run, scope, run->mock->arena);
    return role->replies[run->outcome];
}

const char *wsc_mock_run_begin(WscMockRun *run, int service, const WscScope *scope) {
    const WscModel *model = run->truth->model;
    const WscService *played = &model->scenario->services[service];
    /* A resumed run has gone on without the mock. */
    for (int i = 0; scope->values && i < model->scenario->visible_count; i++)
        run->values[i] = scope->values[i];
    run->service = service;
    run->situation = wsc_model_situation(model, service, run->values);
    run->outcome = wsc_truth_outcome(model, model->stated, run->situation, &run->random);
    run->reply = played->request ? reply_for(run, played, scope) : (Reply){0};
    bool answers = run->outcome < played->declared_count;
    return answers || run->reply.fits ? run->ticket : NULL;
}

const char *wsc_mock_run_underived(const WscMockRun *run) {
    const WscService *service = &run->mock->scenario->services[run->service];
    return run->outcome < service->declared_count && !run->reply.fits
               ? service->outcomes[run->outcome].name
               : NULL;
}

static double spread(double mean, double deviation, WscRandom *random) {
    return deviation > 0 ? fmax(mean + deviation * wsc_random_normal(random), 0) : mean;
}

void wsc_mock_run_end(WscMockRun *run, WscCallResult *result) {
    const WscModel *model = run->truth->model;
    const WscService *service = &model->scenario->services[result->service];
    if (!run->reply.known && service->request)
        return;
    if (!isnan(result->latency))
        result->latency =
            spread(model->stated->latency[run->situation], service->latency_spread, &run->random);
    const WscOutcome *outcome = &service->outcomes[result->outcome];
    if (!isnan(result->billed) && !outcome->answers[0]->example) {
        double on_top =
            model->stated
                ->outcome_cost[model->situations[run->situation].first_outcome + result->outcome];
        result->billed = spread(model->stated->cost[run->situation] + on_top, service->cost_spread,
                                &run->random);
    }
    wsc_truth_apply(model, run->values, result->service, result->outcome, &run->random);
}
