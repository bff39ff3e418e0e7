#include "run/call/caller.h"

#include "run/call/stamps.h"
#include "run/call/uses.h"

#include <math.h>
#include <string.h>

static const WscTemplate *plain_template(WscArena *arena, const char *text, WscPlace place) {
    WscTemplate *template = wsc_arena_new0(arena, WscTemplate, 1);
    *template = (WscTemplate){place, 1, wsc_arena_new0(arena, WscTemplatePart, 1)};
    template->parts->text = text;
    return template;
}

static bool bind_operation(WscCaller *caller, WscEndpoint *endpoint, GHashTable *wsdls,
                           WscDiags *diags) {
    const WscSoap *soap = &endpoint->request->soap;
    WscWsdl *wsdl = g_hash_table_lookup(wsdls, soap->wsdl);
    if (!wsdl) {
        wsdl = wsc_wsdl_load(soap->wsdl, soap->place, diags);
        if (!wsdl)
            return false;
        g_hash_table_insert(wsdls, (char *)soap->wsdl,
                            wsc_arena_adopt(caller->arena, wsdl, (GDestroyNotify)wsc_wsdl_free));
    }
    endpoint->operation = wsc_wsdl_operation(wsdl, soap->operation, soap->place, diags);
    if (!endpoint->operation || endpoint->url)
        return endpoint->operation != NULL;
    const char *address = endpoint->operation->address;
    if (!address && !caller->mock) {
        wsc_error(diags, soap->place, "the WSDL gives no address for '%s'", soap->operation);
        return wsc_hint(diags, "give the request a url");
    }
    endpoint->url = plain_template(caller->arena, address ? address : "/", soap->place);
    return true;
}

static bool prepare_target(WscCaller *caller, int number, GHashTable *wsdls, WscDiags *diags) {
    const WscService *service = &caller->scenario->services[number];
    const WscRequest *request = service->request;
    WscTarget *target = &caller->targets[number];
    if (!request)
        return true;
    target->endpoint = (WscEndpoint){request, NULL, request->url, caller->scenario->directory};
    target->throttle = wsc_throttle_new(caller->base, wsc_call_admit);
    wsc_throttle_cap(target->throttle, service->rate && !caller->mock ? service->rate : INFINITY,
                     service->concurrency ? service->concurrency : G_MAXINT);
    target->reads_headers = wsc_answers_read(service, "headers");
    const char *openers[] = {wsc_url_opener(request->url), wsc_url_opener(request->auth.token_url)};
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++)
        if (openers[i])
            g_hash_table_add(caller->openers, (char *)openers[i]);
    return !request->soap.wsdl || bind_operation(caller, &target->endpoint, wsdls, diags);
}

/* A short password is not found within base 64, but the whole of its credentials are. */
static void hide_basic_credentials(WscCaller *caller, int number, const WscScope *scope) {
    const WscAuth *auth = &caller->scenario->services[number].request->auth;
    g_autofree char *user = wsc_filled_text(auth->user, scope, caller->diags);
    g_autofree char *password = wsc_filled_text(auth->password, scope, caller->diags);
    wsc_diags_clear(caller->diags);
    if (!user || !password)
        return;
    g_autofree char *credentials = wsc_basic_credentials(user, password);
    g_autofree char *hidden = wsc_secrets_hide(caller->secrets, NULL, credentials);
    if (strstr(hidden, "${auth.basic"))
        return;
    g_autofree char *name = g_strdup_printf("auth.basic%d", number + 1);
    wsc_secrets_add(caller->secrets, name, strchr(credentials, ' ') + 1);
}

/* Checks what does not depend on a run, so that a mistyped env value is found before any call. */
static bool prepare_settings(WscCaller *caller, int number, WscDiags *diags) {
    const WscEndpoint *endpoint = &caller->targets[number].endpoint;
    if (!endpoint->request || caller->mock)
        return true;
    WscScope scope = {.env = wsc_secrets_env(caller->secrets)};
    if (endpoint->request->auth.kind == WSC_BASIC)
        hide_basic_credentials(caller, number, &scope);
    return wsc_endpoint_check(endpoint, &scope, diags);
}

WscCaller *wsc_caller_new(struct event_base *base, const WscScenario *scenario, WscSecrets *secrets,
                          WscMock *mock, WscDiags *diags) {
    g_autoptr(WscCaller) caller = g_new(WscCaller, 1);
    *caller = (WscCaller){.base = base,
                          .scenario = scenario,
                          .secrets = secrets,
                          .mock = mock,
                          .arena = wsc_arena_new(),
                          .client = wsc_http_client_new(base),
                          .openers = g_hash_table_new(g_str_hash, g_str_equal),
                          .random = wsc_random_seeded(wsc_random_fresh_seed()),
                          .diags = wsc_diags_new()};
    caller->tokens = wsc_tokens_new(caller->client, secrets, wsc_call_take_token);
    caller->targets = wsc_arena_new0(caller->arena, WscTarget, scenario->service_count);
    g_autoptr(GHashTable) wsdls = g_hash_table_new(g_str_hash, g_str_equal);
    bool sound = true;
    for (int i = 0; i < scenario->service_count; i++)
        sound =
            prepare_target(caller, i, wsdls, diags) && prepare_settings(caller, i, diags) && sound;
    return sound ? g_steal_pointer(&caller) : NULL;
}

void wsc_caller_free(WscCaller *caller) {
    if (!caller)
        return;
    while (caller->calls.head)
        wsc_call_cancel(caller->calls.head->data);
    for (int i = 0; i < caller->scenario->service_count; i++)
        wsc_throttle_free(caller->targets[i].throttle);
    wsc_tokens_free(caller->tokens);
    wsc_http_client_free(caller->client);
    g_hash_table_unref(caller->openers);
    wsc_diags_free(caller->diags);
    wsc_arena_free(caller->arena);
    g_free(caller);
}

WscScope wsc_caller_scope(const WscCaller *caller, const WscCallOrder *order) {
    WscScope scope = wsc_scenario_scope(caller->scenario, order->inputs, order->values);
    scope.saved = order->saved;
    scope.env = wsc_secrets_env(caller->secrets);
    scope.run_id = order->run_id;
    return scope;
}

bool wsc_caller_fill(WscCaller *caller, const WscCallOrder *order, const WscFilling *filling,
                     WscFilledRequest *filled, WscDiags *diags) {
    const WscEndpoint *endpoint = &caller->targets[order->service].endpoint;
    if (!wsc_request_fill(endpoint, filling, filled, diags))
        return false;
    if (endpoint->request->idempotency_key)
        wsc_headers_add(filled->headers, endpoint->request->idempotency_key,
                        wsc_idempotency_key(caller->scenario, order).text);
    wsc_headers_add(filled->headers, "traceparent",
                    wsc_traceparent(caller->scenario, order, &caller->random).text);
    return true;
}

static WscFilling masked_filling(const WscCaller *caller, const WscCallOrder *order,
                                 json_object *masked_inputs, WscScope *scope) {
    *scope = wsc_caller_scope(caller, order);
    scope->input = masked_inputs;
    scope->env = wsc_secrets_masked_env(caller->secrets);
    return (WscFilling){scope, true, caller->mock ? wsc_mock_url(caller->mock) : NULL};
}

char *wsc_caller_shown_url(WscCaller *caller, const WscCallOrder *order) {
    g_autoptr(json_object) inputs = wsc_secrets_masked_inputs(caller->secrets, order->inputs);
    WscScope scope;
    WscFilling filling = masked_filling(caller, order, inputs, &scope);
    g_autoptr(GString) url = g_string_new(NULL);
    /* Arithmetic on a mask has no value; what comes before it is still worth showing. */
    if (!wsc_request_fill_url(&caller->targets[order->service].endpoint, &filling, url,
                              caller->diags))
        g_string_append(url, "...");
    wsc_diags_clear(caller->diags);
    return wsc_secrets_hide(caller->secrets, order->inputs, url->str);
}

char *wsc_caller_preview(WscCaller *caller, const WscCallOrder *order, WscDiags *diags) {
    const WscRequest *request = caller->scenario->services[order->service].request;
    if (!request)
        return g_strdup("");
    WscScope scope = wsc_caller_scope(caller, order), masked_scope;
    g_auto(WscFilledRequest) real = {0};
    WscFilling plain = {&scope, false, caller->mock ? wsc_mock_url(caller->mock) : NULL};
    if (!wsc_caller_fill(caller, order, &plain, &real, diags))
        return NULL;
    g_autoptr(json_object) inputs = wsc_secrets_masked_inputs(caller->secrets, order->inputs);
    WscFilling filling = masked_filling(caller, order, inputs, &masked_scope);
    g_auto(WscFilledRequest) masked = {0};
    /* Where masks make no request, hiding the secrets in the real one has to do. */
    WscFilledRequest filled =
        wsc_caller_fill(caller, order, &filling, &masked, caller->diags) ? masked : real;
    wsc_diags_clear(caller->diags);
    if (request->auth.kind == WSC_OAUTH2)
        wsc_headers_add(filled.headers, "Authorization", "Bearer ${auth.token}");
    g_autofree char *text =
        g_strconcat(request->method, " ", filled.url->str, "\n", filled.headers->str,
                    filled.body ? "\n" : NULL, filled.body ? filled.body->str : NULL, "\n", NULL);
    return wsc_secrets_hide(caller->secrets, order->inputs, text);
}
