/* Questions about a loaded scenario. */
#include "scenario/scenario.h"

#include <string.h>

const char *const wsc_input_type_names[] = {"string", "integer", "number", "boolean", "json", NULL};

void wsc_scenario_free(WscScenario *scenario) {
    if (scenario)
        wsc_arena_free(scenario->arena);
}

static int number_in(GHashTable *numbers, const char *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(numbers, name)) - 1;
}

int wsc_scenario_service(const WscScenario *scenario, const char *name) {
    return number_in(scenario->service_numbers, name);
}

int wsc_scenario_variable(const WscScenario *scenario, const char *name) {
    return number_in(scenario->variable_numbers, name);
}

int wsc_scenario_input(const WscScenario *scenario, const char *name) {
    return number_in(scenario->input_numbers, name);
}

int wsc_service_outcome(const WscService *service, const char *name) {
    for (int i = 0; i < service->outcome_count; i++)
        if (strcmp(service->outcomes[i].name, name) == 0)
            return i;
    return WSC_NONE;
}

int wsc_variable_value(const WscVariable *variable, const char *text) {
    if (variable->value_numbers)
        return number_in(variable->value_numbers, text);
    if (variable->values) {
        for (int i = 0; i < variable->value_count; i++)
            if (strcmp(variable->values[i], text) == 0)
                return i;
        return WSC_NONE;
    }
    char *end = NULL;
    gint64 number = g_ascii_strtoll(text, &end, 10);
    bool is_within = number >= variable->low && number < variable->low + variable->value_count;
    return end > text && !*end && is_within ? (int)(number - variable->low) : WSC_NONE;
}

json_object *wsc_variable_json(const WscVariable *variable, int index) {
    return variable->values ? json_object_new_string(variable->values[index])
                            : json_object_new_int(variable->low + index);
}

static json_object *variable_value(const void *owner, int variable, int index) {
    const WscScenario *scenario = owner;
    return wsc_variable_json(&scenario->variables[variable], index);
}

WscScope wsc_scenario_scope(const WscScenario *scenario, json_object *inputs,
                            const int32_t *values) {
    return (WscScope){
        .input = inputs, .values = values, .variable_value = variable_value, .owner = scenario};
}

void wsc_json_templates(const WscJsonTemplate *json, WscTemplateVisitor *visit, void *data) {
    if (json->key)
        visit(json->key, data);
    if (json->text)
        visit(json->text, data);
    for (int i = 0; i < json->item_count; i++)
        wsc_json_templates(&json->items[i], visit, data);
}

void wsc_request_templates(const WscRequest *request, WscTemplateVisitor *visit, void *data) {
    const WscAuth *auth = &request->auth;
    const WscTls *tls = &request->tls;
    const WscTemplate *single[] = {
        request->url,    request->text,   auth->user,          auth->password, auth->token,
        auth->token_url, auth->client_id, auth->client_secret, auth->scope,    tls->ca,
        tls->cert,       tls->key,        tls->key_password,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(single); i++)
        if (single[i])
            visit(single[i], data);
    const WscFields *fields[] = {&request->query, &request->headers, &request->form};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        for (int k = 0; k < fields[i]->count; k++)
            visit(fields[i]->items[k].value, data);
    if (request->json)
        wsc_json_templates(request->json, visit, data);
}

bool wsc_is_http_token(const char *text) {
    const char *at = text;
    while (*at && (g_ascii_isalnum(*at) || strchr("!#$%&'*+-.^_`|~", *at)))
        at++;
    return at > text && !*at;
}
