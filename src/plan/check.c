#include "plan/check.h"

#include "base/interner.h"

#include <string.h>

enum { MAX_CHECKED_BYTES = 1 << 24, ANY_SERVICE = -2, ENDLESS = G_MAXINT };

bool wsc_plan_hint_export(WscDiags *diags) {
    return wsc_hint(diags,
                    "make a plan for this scenario and these inputs with wsc export --format json");
}

static bool is_cycle(const WscPlan *plan, const WscComponents *components, int node) {
    for (int o = 0; o < wsc_plan_degree(plan, node); o++)
        if (components->of[wsc_plan_next(plan, node, o)] == components->of[node])
            return true;
    return false;
}

/* For each component: the most calls of the service on any path from there. */
static int *most_calls(const WscPlan *plan, const WscComponents *components, int service) {
    int *most = g_new0(int, components->count);
    for (int c = 0; c < components->count; c++) {
        int own = 0, later = 0;
        for (int i = components->first[c]; i < components->first[c + 1]; i++) {
            int node = components->nodes[i], called = plan->nodes[node].service;
            if (called != WSC_NONE && (service == ANY_SERVICE || called == service))
                own = is_cycle(plan, components, node) ? ENDLESS : 1;
            for (int o = 0; o < wsc_plan_degree(plan, node); o++)
                later = MAX(later, most[components->of[wsc_plan_next(plan, node, o)]]);
        }
        most[c] = (int)MIN((gint64)own + later, ENDLESS);
    }
    return most;
}

static bool check_service(const WscPlan *plan, const WscComponents *components, int number,
                          WscPlace place, WscDiags *diags) {
    const WscService *service = &plan->scenario->services[number];
    g_autofree int *most = most_calls(plan, components, number);
    if (service->calls != WSC_UNLIMITED && most[components->of[0]] > service->calls)
        return wsc_error(diags, place,
                         "the plan may call '%s' more often than its calls: %d allows",
                         service->name, service->calls);
    for (int node = 0; node < plan->node_count && service->error != WSC_NONE && !service->again;
         node++)
        if (plan->nodes[node].service == number &&
            most[components->of[wsc_plan_next(plan, node, service->error)]])
            return wsc_error(diags, place,
                             "the plan calls '%s' again after an error has dropped it",
                             service->name);
    return true;
}

static bool can_always_end(const WscPlan *plan, const WscComponents *components) {
    g_autofree bool *has_way_out = g_new0(bool, components->count);
    for (int node = 0; node < plan->node_count; node++) {
        bool *way_out = &has_way_out[components->of[node]];
        *way_out |= plan->nodes[node].service == WSC_NONE;
        for (int o = 0; o < wsc_plan_degree(plan, node); o++)
            *way_out |= components->of[wsc_plan_next(plan, node, o)] != components->of[node];
    }
    return !memchr(has_way_out, false, components->count);
}

bool wsc_plan_check_limits(const WscPlan *plan, WscPlace place, WscDiags *diags) {
    const WscScenario *scenario = plan->scenario;
    g_auto(WscComponents) components = wsc_plan_components(plan);
    if (!can_always_end(plan, &components))
        return wsc_error(diags, place, "the plan has a loop with no way out") ||
               wsc_plan_hint_export(diags);
    g_autofree int *most = most_calls(plan, &components, ANY_SERVICE);
    if (scenario->horizon != WSC_UNLIMITED && most[components.of[0]] > scenario->horizon)
        return wsc_error(diags, place, "the plan may make more calls than the horizon of %d",
                         scenario->horizon) ||
               wsc_plan_hint_export(diags);

    g_autofree int *mentions = g_new0(int, scenario->service_count + 1);
    for (int node = 0; node < plan->node_count; node++)
        if (plan->nodes[node].service != WSC_NONE)
            mentions[plan->nodes[node].service] += 1 + is_cycle(plan, &components, node);
    for (int s = 0; s < scenario->service_count; s++) {
        bool is_plainly_fine = mentions[s] <= (scenario->services[s].calls != 0);
        if (!is_plainly_fine && !check_service(plan, &components, s, place, diags))
            return wsc_plan_hint_export(diags);
    }
    return true;
}

bool wsc_plan_refuse_call(const WscScenario *scenario, int service, WscPlace place,
                          WscDiags *diags) {
    return wsc_error(diags, place, "the plan calls '%s' where the scenario does not allow it",
                     scenario->services[service].name);
}

static bool check_node(const WscPlan *plan, int node, const WscPosition *position, WscPlace place,
                       WscDiags *diags) {
    const WscPlanNode *at = &plan->nodes[node];
    if (at->service == WSC_NONE)
        return at->ending == wsc_position_stop(position) ||
               wsc_error(diags, place, "the plan ends in %s where the scenario says %s",
                         wsc_ending_name(at->ending), wsc_ending_name(wsc_position_stop(position)));
    return wsc_position_allows(position, at->service) ||
           wsc_plan_refuse_call(plan->scenario, at->service, place, diags);
}

bool wsc_plan_check_states(const WscPlan *plan, const WscModel *model, WscPlace place,
                           WscDiags *diags) {
    /* A state is a node, whether the run is stranded, and the visible values. */
    size_t values_size = model->scenario->visible_count * sizeof(int32_t);
    size_t size = 2 * sizeof(int32_t) + values_size;
    g_autoptr(WscInterner) states = wsc_interner_new();
    g_autoptr(WscPosition) position = wsc_position_new(model);
    g_autofree int32_t *next = g_malloc0(size);
    wsc_intern(states, next, size);
    for (int i = 0;
         i < wsc_interner_count(states) && wsc_interner_bytes(states) < MAX_CHECKED_BYTES; i++) {
        const int32_t *state = wsc_interner_key(states, i);
        int node = state[0];
        position->stranded = state[1];
        memcpy(position->values, state + 2, values_size);
        if (!check_node(plan, node, position, place, diags))
            return wsc_plan_hint_export(diags);
        for (int o = 0; o < wsc_plan_degree(plan, node); o++) {
            const WscOutcome *outcome =
                &plan->scenario->services[plan->nodes[node].service].outcomes[o];
            next[0] = wsc_plan_next(plan, node, o);
            next[1] = wsc_model_strands(model, outcome);
            memcpy(next + 2, position->values, values_size);
            wsc_model_apply(model, outcome, position->values, next + 2);
            wsc_intern(states, next, size);
        }
    }
    return true;
}
