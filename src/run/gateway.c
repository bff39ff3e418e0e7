#include "run/gateway.h"

#include "base/clock.h"
#include "run/gateway_message.h"
#include "run/gateway_steps.h"
#include "run/identity.h"
#include "scenario/inputs.h"

#include <math.h>
#include <string.h>

struct WscGateway {
    WscEngine *engine;
    const WscScenario *scenario;
    WscLabels *labels;
    GHashTable *errands;
};

/* One request, until it is answered. */
typedef struct {
    WscGateway *gateway;
    WscExchange *exchange;
    WscDiags *faults;
    WscGatewayRequest *request;
    json_object *inputs;
    GArray *steps;      /* as the process tells them */
    int service;        /* the one to call; WSC_NONE for the way out */
    json_object *saved; /* by the process's own call that the run is being told of */
    /* The answer, once the journal has it. */
    const char *outcome;
    char *words;
} Errand;

static void free_errand(void *data) {
    Errand *errand = data;
    wsc_diags_free(errand->faults);
    wsc_gateway_request_free(errand->request);
    json_object_put(errand->inputs);
    json_object_put(errand->saved);
    g_clear_pointer(&errand->steps, g_array_unref);
    g_free(errand->words);
    g_free(errand);
}

static bool wants_json(WscExchange *exchange) {
    const char *type = wsc_exchange_header(exchange, "Content-Type");
    return type && strcasestr(type, "json");
}

static void send_body(Errand *errand, int status, const GString *body) {
    wsc_exchange_reply(errand->exchange, status,
                       wants_json(errand->exchange) ? "application/json"
                                                    : "text/xml; charset=utf-8",
                       body->str, body->len);
    g_hash_table_remove(errand->gateway->errands, errand);
}

static void send_reply(Errand *errand, const WscGatewayReply *reply) {
    g_autoptr(GString) body = g_string_new(NULL);
    wsc_gateway_write_reply(body, errand->request->is_json, reply);
    send_body(errand, 200, body);
}

static void send_fault(Errand *errand, bool is_clients, const char *reason) {
    bool is_json = wants_json(errand->exchange);
    g_autoptr(GString) body = g_string_new(NULL);
    wsc_gateway_write_fault(body, is_json, is_clients, reason);
    int json_status = is_clients ? 400 : 503;
    send_body(errand, is_json ? json_status : 500, body);
}

/* Not every engine can read a fault, so a refusal is a reply wherever one has room for it. */
static void refuse(Errand *errand) {
    const WscGatewayRequest *request = errand->request;
    const WscObserver *observer = &wsc_engine_settings(errand->gateway->engine)->observer;
    g_autofree char *problem = wsc_diags_summary(errand->faults);
    g_autofree char *notice = g_strconcat("refused a request: ", problem, NULL);
    if (observer->notice)
        observer->notice(observer->data, notice);
    if (!request || request->action == WSC_GATEWAY_END)
        send_fault(errand, true, problem);
    else
        send_reply(errand, &(WscGatewayReply){request->run, WSC_REFUSED, request->steps,
                                              request->action == WSC_GATEWAY_BEGIN ? "invalid" : "",
                                              problem});
}

static bool report_other_course(Errand *errand) {
    return wsc_error(errand->faults, WSC_NOWHERE,
                     "run %s has taken another course than this process; wsc runs shows it",
                     errand->request->run);
}

/* For a run that has gone further than the process knows: the call was made before. */
static void recall(Errand *errand, WscSteps recorded) {
    const WscLabels *labels = errand->gateway->labels;
    int count = (int)errand->steps->len;
    if (recorded.count <= count || recorded.at[count].service != errand->service ||
        !wsc_steps_agree(recorded, wsc_steps_in(errand->steps))) {
        report_other_course(errand);
        return;
    }
    errand->outcome = labels->outcomes[errand->service][recorded.at[count].outcome];
    errand->words = wsc_steps_words(labels, (WscSteps){recorded.at, count + 1});
}

static bool allows(Errand *errand, const WscRun *run, int service) {
    const WscPosition *position = wsc_run_position(run);
    return (wsc_position_ending(position) == WSC_GOING_ON &&
            wsc_position_allows(position, service)) ||
           wsc_error(errand->faults, WSC_NOWHERE, "the scenario does not allow a call of '%s' here",
                     errand->gateway->scenario->services[service].name);
}

static json_object *saved_by(const WscOutcome *outcome, json_object *texts) {
    json_object *saved = json_object_new_object();
    for (int i = 0; i < outcome->answer_count; i++) {
        for (int j = 0; j < outcome->answers[i]->save_count; j++) {
            const WscSave *save = &outcome->answers[i]->saves[j];
            json_object *text = json_object_object_get(texts, save->name);
            json_object_object_add(saved, save->name,
                                   save->expr->kind == WSC_EXPR_NUMBER ? wsc_value_number(text).json
                                                                       : json_object_get(text));
        }
    }
    return saved;
}

/* A step that the journal lacks can only be a SOAP call that the process has made itself. */
static WscSteering catch_up(Errand *errand, const WscRun *run, const WscStep *step) {
    const WscService *service = &errand->gateway->scenario->services[step->service];
    bool is_soap = service->request && service->request->soap.wsdl;
    if (!(is_soap ? allows(errand, run, step->service) : report_other_course(errand)))
        return (WscSteering){WSC_STEER_LEAVE, {0}};
    json_object_put(errand->saved);
    errand->saved = saved_by(&service->outcomes[step->outcome], errand->request->saved);
    return (WscSteering){WSC_STEER_TELL,
                         {.service = step->service,
                          .outcome = step->outcome,
                          .latency = NAN,
                          .billed = NAN,
                          .at = wsc_wall_clock(),
                          .saved = errand->saved}};
}

static bool wants_way_out(const WscGatewayRequest *request) {
    return request->action == WSC_GATEWAY_CALL && strcmp(request->service, WSC_WAY_OUT) == 0;
}

static WscSteering steer(void *data, const WscRun *run) {
    Errand *errand = data;
    WscSteps told = wsc_steps_in(errand->steps);
    WscSteps recorded = {0};
    recorded.at = wsc_run_steps(run, &recorded.count);
    if (errand->request->action == WSC_GATEWAY_BEGIN)
        errand->outcome = WSC_BEGUN;
    else if (wants_way_out(errand->request) && recorded.count >= told.count)
        return (WscSteering){WSC_STEER_PLAN, {0}};
    else if (recorded.count > told.count || !wsc_steps_agree(recorded, told))
        recall(errand, recorded);
    else if (recorded.count < told.count)
        return catch_up(errand, run, &told.at[recorded.count]);
    else if (errand->request->action == WSC_GATEWAY_END)
        return (WscSteering){WSC_STEER_END, {0}};
    else if (allows(errand, run, errand->service))
        return (WscSteering){WSC_STEER_CALL, {.service = errand->service}};
    return (WscSteering){WSC_STEER_LEAVE, {0}};
}

static void send_output(Errand *errand, WscSteps recorded, json_object *output) {
    WscSteps told = wsc_steps_in(errand->steps);
    if (recorded.count != told.count || !wsc_steps_agree(recorded, told)) {
        report_other_course(errand);
        refuse(errand);
        return;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    wsc_gateway_write_output(body, errand->request->is_json, errand->gateway->scenario, output);
    send_body(errand, 200, body);
}

/* Answers from the result of a run that has ended, now or earlier. */
static void answer_from_result(Errand *errand, const WscResult *result) {
    const WscGateway *gateway = errand->gateway;
    g_autoptr(json_object) line = NULL;
    wsc_json_read_back(result->line, strlen(result->line), &line);
    g_autoptr(GArray) steps = wsc_steps_from_result(gateway->scenario, line);
    WscSteps recorded = steps ? wsc_steps_in(steps) : (WscSteps){0};
    if (errand->request->action == WSC_GATEWAY_END) {
        send_output(errand, recorded, json_object_object_get(line, "output"));
        return;
    }
    const char *status = NULL;
    if (errand->request->action == WSC_GATEWAY_BEGIN || wants_way_out(errand->request)) {
        errand->outcome = WSC_ENDED;
        errand->words = wsc_steps_words(gateway->labels, recorded);
        status = wsc_status_name(result->status);
    } else {
        recall(errand, recorded);
    }
    if (errand->outcome)
        send_reply(errand,
                   &(WscGatewayReply){result->id, errand->outcome, errand->words, status, ""});
    else
        refuse(errand);
}

static void on_done(void *data, const WscResult *result) {
    Errand *errand = data;
    if (result->problem)
        wsc_error(errand->faults, WSC_NOWHERE, "%s", result->problem);
    if (wsc_diags_errors(errand->faults))
        refuse(errand);
    else if (result->line)
        answer_from_result(errand, result);
    else if (errand->outcome && result->kept)
        send_reply(errand, &(WscGatewayReply){result->id, errand->outcome, errand->words, "", ""});
    else
        send_fault(errand, false, "the gateway is stopping");
}

static void take_up_run(Errand *errand, const char *id) {
    static const WscJobHooks HOOKS = {.done = on_done, .steer = steer};
    wsc_engine_start(errand->gateway->engine, &(WscJobOrder){.id = id,
                                                             .inputs = errand->inputs,
                                                             .traceparent = wsc_exchange_header(
                                                                 errand->exchange, "traceparent"),
                                                             .hooks = &HOOKS,
                                                             .data = errand});
}

/* Without the run's journal, nothing says whether this call was made before. */
static void on_found(void *data, const WscRunRecord *record) {
    Errand *errand = data;
    if (record) {
        take_up_run(errand, errand->request->run);
        return;
    }
    wsc_error(errand->faults, WSC_NOWHERE, "the gateway's store has no run '%s'",
              errand->request->run);
    refuse(errand);
}

/* From elements to the inputs that they stand for. An empty one is not given. */
static json_object *inputs_of_elements(const WscScenario *scenario, json_object *elements) {
    json_object *given = json_object_new_object();
    json_object_object_foreach(elements, element, text) {
        const char *name = element;
        for (int i = 0; i < scenario->input_count; i++) {
            g_autofree char *own = wsc_element_name(scenario->inputs[i].name);
            name = strcmp(own, element) == 0 ? scenario->inputs[i].name : name;
        }
        if (json_object_get_string_len(text) > 0)
            json_object_object_add(given, name, json_object_get(text));
    }
    return given;
}

static bool fits(Errand *errand) {
    const WscScenario *scenario = errand->gateway->scenario;
    const WscGatewayRequest *request = errand->request;
    if (strncmp(request->fit, wsc_fit(scenario, NULL).text, WSC_FIT_PART) != 0)
        return wsc_error(errand->faults, WSC_NOWHERE,
                         "the process no longer fits the scenario '%s': export it again",
                         scenario->name);
    g_autoptr(json_object) given = request->is_json ? json_object_get(request->inputs)
                                                    : inputs_of_elements(scenario, request->inputs);
    errand->inputs =
        wsc_inputs_resolve(scenario, given, request->is_json ? WSC_INPUTS_TYPED : WSC_INPUTS_TEXT,
                           WSC_NOWHERE, errand->faults);
    return errand->inputs &&
           (strcmp(request->fit, wsc_fit(scenario, errand->inputs).text) == 0 ||
            wsc_error(errand->faults, WSC_NOWHERE,
                      "these inputs need another plan than the process was exported with"));
}

static bool read_request(Errand *errand) {
    const WscLabels *labels = errand->gateway->labels;
    errand->request = wsc_gateway_request_parse(errand->exchange->body, errand->exchange->length,
                                                wants_json(errand->exchange), errand->faults);
    if (!errand->request || !fits(errand))
        return false;
    errand->steps = wsc_steps_from_words(labels, errand->request->steps);
    bool is_call = errand->request->action == WSC_GATEWAY_CALL && !wants_way_out(errand->request);
    errand->service = is_call ? wsc_labels_service(labels, errand->request->service) : WSC_NONE;
    return (errand->steps && (!is_call || errand->service != WSC_NONE)) ||
           wsc_error(errand->faults, WSC_NOWHERE,
                     "the request names a service or an outcome that the scenario lacks");
}

void wsc_gateway_handle(WscExchange *exchange, void *data) {
    WscGateway *gateway = data;
    if (strcmp(exchange->path, WSC_GATEWAY_HEALTH_PATH) == 0) {
        wsc_exchange_reply(exchange, 200, "text/plain", "ok\n", strlen("ok\n"));
        return;
    }
    if (strcmp(exchange->method, "POST") != 0) {
        wsc_exchange_add_header(exchange, "Allow", "POST");
        wsc_exchange_refuse(exchange, 405, "the gateway takes the POSTs of an exported process");
        return;
    }
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){.gateway = gateway, .exchange = exchange, .faults = wsc_diags_new()};
    g_hash_table_add(gateway->errands, errand);
    g_autofree char *id = NULL;
    bool is_read = read_request(errand);
    if (is_read && errand->request->action != WSC_GATEWAY_BEGIN)
        wsc_journal_find(wsc_engine_journal(gateway->engine), errand->request->run, on_found,
                         errand);
    else if (is_read && wsc_choose_id(gateway->scenario, NULL, errand->inputs, &id, WSC_NOWHERE,
                                      errand->faults))
        take_up_run(errand, id);
    else
        refuse(errand);
}

WscGateway *wsc_gateway_new(WscEngine *engine) {
    const WscScenario *scenario = wsc_engine_settings(engine)->scenario;
    WscGateway *gateway = g_new(WscGateway, 1);
    *gateway = (WscGateway){engine, scenario, wsc_labels_new(scenario),
                            g_hash_table_new_full(NULL, NULL, free_errand, NULL)};
    return gateway;
}

void wsc_gateway_free(WscGateway *gateway) {
    g_hash_table_unref(gateway->errands);
    wsc_labels_free(gateway->labels);
    g_free(gateway);
}
