/* One service, after its defaults and its provider's overrides have been merged. */
#include "scenario/loader.h"

#include "base/text.h"

#include <math.h>

enum {
    WHEN,
    COST,
    REQUEST,
    OUTCOMES,
    AVAILABILITY,
    CALLS,
    LATENCY,
    DELAY,
    EXPERIENCE,
    LEARN_BY,
    EXPLORE,
    TIMEOUT,
    RETRIES,
    BACKOFF,
    EFFECTS,
    RATE,
    CONCURRENCY,
    DESCRIPTION,
    COST_SPREAD,
    LATENCY_SPREAD,
    KEY_COUNT = LATENCY_SPREAD + 7
};

static const char *const KEYS[KEY_COUNT + 1] = {
    "when",
    "cost",
    "request",
    "outcomes",
    "availability",
    "calls",
    "latency",
    "delay",
    "experience",
    "learn_by",
    "explore",
    "timeout",
    "retries",
    "backoff",
    "effects",
    "rate",
    "concurrency",
    "description",
    "cost_spread",
    "latency_spread",
    /* providers.c has dealt with these. */
    "providers",
    "set",
    "save",
    "match",
    "billed",
    "example",
    NULL,
};

enum {
    DEFAULT_TIMEOUT = 30,
    DEFAULT_RETRIES = 2,
    STATED_EXPERIENCE = 10,
    AVAILABILITY_EXPERIENCE = 20,
};
static const double DEFAULT_BACKOFF = 0.2;

static WscEffects usual_effects(const WscRequest *request) {
    static const char *const harmless[] = {"GET", "HEAD", "OPTIONS", NULL};
    static const char *const repeatable[] = {"PUT", "DELETE", NULL};
    if (request->idempotency_key || g_strv_contains(repeatable, request->method))
        return WSC_IDEMPOTENT;
    return g_strv_contains(harmless, request->method) ? WSC_NO_EFFECTS : WSC_UNSAFE;
}

/* 10/s, 600/m or 5/10s. */
static double read_rate(WscLoader *loader, const WscTree *node) {
    if (!node || wsc_tree_is_word(node, "unlimited"))
        return 0;
    g_auto(GStrv) parts = g_strsplit(node->kind == WSC_SCALAR ? node->text : "", "/", 2);
    double calls = 0;
    double seconds = 0;
    if (g_strv_length(parts) == 2 && wsc_parse_number(g_strstrip(parts[0]), &calls) && calls > 0) {
        const char *unit = g_strstrip(parts[1]);
        g_autofree char *period = g_strconcat(g_ascii_isalpha(*unit) ? "1" : "", unit, NULL);
        if (wsc_parse_duration(period, &seconds) && isnormal(calls / seconds))
            return calls / seconds;
    }
    wsc_expected(loader, node, "a rate");
    wsc_hint(loader->diags, "type calls and a period: 10/s, 600/m, 1000/h or 5/10s");
    return 0;
}

static WscLearnKey read_learn_key(WscLoader *loader, const WscTree *node) {
    const WscScenario *scenario = loader->scenario;
    WscLearnKey key = {WSC_NONE, WSC_NONE};
    const WscExpr *expr = wsc_read_expr(loader, node, WSC_IN_LEARN_BY);
    if (!expr)
        return key;
    const char *input = wsc_expr_member_of(expr, "input");
    if (expr->kind == WSC_EXPR_VARIABLE)
        key.variable = expr->variable;
    else if (input)
        key.input = wsc_scenario_input(scenario, input);
    else
        wsc_expected(loader, node, "input.NAME or a visible variable");
    return key;
}

static void read_learning(WscLoader *loader, const WscTree *const *found, WscService *service) {
    bool states_p = false;
    for (int i = 0; i < service->group_count; i++)
        for (int k = 0; k < service->groups[i].answer_count; k++)
            states_p |= service->groups[i].answers[k].p.case_count > 0;
    service->experience =
        wsc_read_number(loader, found[EXPERIENCE], states_p ? STATED_EXPERIENCE : 1);
    service->availability_experience =
        found[EXPERIENCE] ? service->experience : AVAILABILITY_EXPERIENCE;
    service->explore = wsc_read_flag(loader, found[EXPLORE], true);

    const WscTree *node = found[LEARN_BY];
    if (!node || wsc_tree_is_null(node))
        return;
    bool is_list = node->kind == WSC_LIST;
    service->learn_key_count = is_list ? node->count : 1;
    WscLearnKey *keys = wsc_arena_new0(loader->arena, WscLearnKey, service->learn_key_count);
    for (int i = 0; i < service->learn_key_count; i++)
        keys[i] = read_learn_key(loader, is_list ? &node->items[i] : node);
    service->learn_by = keys;
}

static void read_call(WscLoader *loader, const WscTree *const *found, bool has_own_request,
                      WscService *service) {
    static const char *const effects[] = {"none", "idempotent", "unsafe", NULL};
    const WscTree *request = found[REQUEST];
    bool is_called = has_own_request ? !wsc_tree_is_word(request, "none")
                                     : wsc_tree_get(request, "url") ||
                                           wsc_tree_get(wsc_tree_get(request, "soap"), "operation");
    if (is_called)
        service->request = wsc_read_request(loader, request);
    int stated = wsc_read_choice(loader, found[EFFECTS], effects, WSC_NONE);
    if (is_called)
        service->effects =
            stated == WSC_NONE ? usual_effects(service->request) : (WscEffects)stated;

    service->timeout = wsc_read_duration(loader, found[TIMEOUT], DEFAULT_TIMEOUT);
    if (found[TIMEOUT] && service->timeout < 1e-3)
        wsc_expected(loader, found[TIMEOUT], "a time-out of at least 1ms");
    service->retries = wsc_read_count(loader, found[RETRIES], 0, DEFAULT_RETRIES);
    service->backoff = wsc_read_duration(loader, found[BACKOFF], DEFAULT_BACKOFF);
    service->rate = read_rate(loader, found[RATE]);
    if (!wsc_tree_is_word(found[CONCURRENCY], "unlimited"))
        service->concurrency = wsc_read_count(loader, found[CONCURRENCY], 1, 0);
}

/* A match that only the defaults give is meant for the other services. */
static void check_local_decision(WscLoader *loader, const WscTree *own, const WscService *service) {
    const WscTree *outcome =
        wsc_tree_get(wsc_tree_get(own, "outcomes"), service->groups->answers->name);
    if (service->declared_count <= 1 && !wsc_tree_get(outcome, "match"))
        return;
    wsc_error(loader->diags, service->place, "%s has no request, so it is a local decision %s",
              service->name,
              service->declared_count > 1 ? "with a single outcome" : "and gets no reply");
    wsc_hint(loader->diags, "add request: {url: \"${env.BASE}/path\"}; planning and --mock work "
                            "without that variable");
}

static void read_spreads(WscLoader *loader, const WscTree *const *found, WscService *service) {
    const WscTree *spread = found[COST_SPREAD] ? found[COST_SPREAD] : found[LATENCY_SPREAD];
    if (spread && !loader->stated)
        wsc_error(loader->diags, spread->place,
                  "cost_spread and latency_spread belong in a world file");
    service->cost_spread = wsc_read_number(loader, found[COST_SPREAD], 0);
    service->latency_spread = wsc_read_duration(loader, found[LATENCY_SPREAD], 0);
}

void wsc_read_service(WscLoader *loader, const WscTree *node, const WscTree *own,
                      WscService *service) {
    const WscTree *found[KEY_COUNT] = {0};
    size_t errors = wsc_diags_errors(loader->diags);
    wsc_read_keys(loader, node, "a service", KEYS, found);
    bool keys_are_known = wsc_diags_errors(loader->diags) == errors;
    service->description = wsc_read_description(loader, found[DESCRIPTION]);
    service->when = wsc_read_condition(loader, found[WHEN], WSC_IN_CONDITION);
    service->cost = wsc_read_amount(loader, found[COST], WSC_COST);
    service->availability = wsc_read_amount(loader, found[AVAILABILITY], WSC_CHANCE);
    service->calls = wsc_read_cap(loader, found[CALLS], 1);
    service->latency = wsc_read_duration(loader, found[LATENCY], 0);
    service->delay = wsc_read_duration(loader, found[DELAY], 0);
    read_spreads(loader, found, service);
    read_call(loader, found, wsc_tree_get(own, "request"), service);
    wsc_read_outcomes(loader, found[OUTCOMES], service);
    read_learning(loader, found, service);
    if (!service->request && keys_are_known)
        check_local_decision(loader, own, service);
}
