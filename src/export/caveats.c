#include "export/caveats.h"

#include "export/wire.h"

/* Takes away the nodes that nothing leads to, one by one. A cycle's nodes stay. */
static bool has_cycle(const WscPlan *plan) {
    g_autofree int *ways_in = g_new0(int, plan->node_count);
    g_autofree int *taken = g_new0(int, plan->node_count);
    for (int edge = 0; edge < plan->edge_count; edge++)
        ways_in[plan->edges[edge]]++;
    int count = ways_in[0] == 0;
    for (int i = 0; i < count; i++) {
        int service = plan->nodes[taken[i]].service;
        int outcomes = service == WSC_NONE ? 0 : plan->scenario->services[service].outcome_count;
        for (int outcome = 0; outcome < outcomes; outcome++) {
            int next = wsc_plan_next(plan, taken[i], outcome);
            if (--ways_in[next] == 0)
                taken[count++] = next;
        }
    }
    return count < plan->node_count;
}

int wsc_process_call_limit(const WscPlan *plan) {
    return has_cycle(plan) ? WSC_DEFAULT_MAX_CALLS : WSC_UNLIMITED;
}

WscEnding wsc_process_first_status(const WscScenario *scenario) {
    for (int i = 0; scenario->id && i < scenario->service_count; i++)
        if (scenario->services[i].effects != WSC_NO_EFFECTS)
            return WSC_IN_DOUBT;
    return WSC_GAVE_UP;
}

static bool check_url(const char *option, const char *url, WscDiags *diags) {
    if (!url)
        return true;
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    const char *scheme = uri && g_uri_get_host(uri) ? g_uri_get_scheme(uri) : "";
    if (!g_str_equal(scheme, "http") && !g_str_equal(scheme, "https"))
        return wsc_error(diags, WSC_NOWHERE, "--%s takes a URL, such as " WSC_DEFAULT_GATEWAY,
                         option);
    if (!g_uri_get_userinfo(uri))
        return true;
    wsc_error(diags, WSC_NOWHERE, "--%s holds a password, and a package must not", option);
    return wsc_hint(diags, "give it to the engine, as the partner's basic authentication");
}

static void note_inputs(const WscExport *export, WscDiags *diags) {
    const WscScenario *scenario = export->model->scenario;
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        if (!input->shapes_plan)
            continue;
        json_object *value = json_object_object_get(export->model->inputs, input->name);
        wsc_note(diags, WSC_NOWHERE, "the plan is made for %s=%s; %s", input->name,
                 input->secret ? "..." : wsc_json_plain_text(value),
                 wsc_fit_reads(scenario, input)
                     ? "a run whose value would need another plan is refused"
                     : "for another value it may not be the cheapest");
    }
}

bool wsc_process_caveats(const WscExport *export, WscDiags *diags) {
    if (!check_url("gateway", export->gateway, diags) ||
        !check_url("address", export->address, diags))
        return false;
    note_inputs(export, diags);
    if (has_cycle(export->solution->plan))
        wsc_note(diags, WSC_NOWHERE, "the plan has loops; a run is cut short after %d calls",
                 WSC_DEFAULT_MAX_CALLS);
    return true;
}
