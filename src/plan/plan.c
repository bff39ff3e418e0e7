#include "plan/plan.h"

#include <string.h>

WscPlan *wsc_plan_new(const WscScenario *scenario) {
    WscPlan *plan = g_new0(WscPlan, 1);
    plan->scenario = scenario;
    plan->references = 1;
    return plan;
}

WscPlan *wsc_plan_ref(WscPlan *plan) {
    plan->references++;
    return plan;
}

void wsc_plan_unref(WscPlan *plan) {
    if (!plan || --plan->references > 0)
        return;
    g_free(plan->nodes);
    g_free(plan->edges);
    g_free(plan);
}

int wsc_plan_add_ending(WscPlan *plan, WscEnding ending) {
    if (plan->node_count == plan->node_room) {
        plan->node_room = 2 * plan->node_room + 16;
        plan->nodes = g_renew(WscPlanNode, plan->nodes, plan->node_room);
    }
    plan->nodes[plan->node_count] = (WscPlanNode){WSC_NONE, ending, plan->edge_count};
    return plan->node_count++;
}

void wsc_plan_open_call(WscPlan *plan, int node, int service) {
    int degree = plan->scenario->services[service].outcome_count;
    if (plan->edge_count + degree > plan->edge_room) {
        plan->edge_room = 2 * (plan->edge_count + degree) + 48;
        plan->edges = g_renew(int, plan->edges, plan->edge_room);
    }
    plan->nodes[node] = (WscPlanNode){service, WSC_GOING_ON, plan->edge_count};
    memset(plan->edges + plan->edge_count, 0, degree * sizeof *plan->edges);
    plan->edge_count += degree;
}

int wsc_plan_add_call(WscPlan *plan, int service) {
    int node = wsc_plan_add_ending(plan, WSC_GOING_ON);
    wsc_plan_open_call(plan, node, service);
    return node;
}

void wsc_plan_link(WscPlan *plan, int node, int outcome, int next) {
    plan->edges[plan->nodes[node].first_edge + outcome] = next;
}

WscComponents wsc_plan_components(const WscPlan *plan) {
    g_autofree int *first = g_new0(int, plan->node_count + 1);
    g_autofree int *targets = g_new(int, plan->edge_count);
    for (int node = 0; node < plan->node_count; node++) {
        first[node + 1] = first[node] + wsc_plan_degree(plan, node);
        for (int o = 0; o < wsc_plan_degree(plan, node); o++)
            targets[first[node] + o] = wsc_plan_next(plan, node, o);
    }
    return wsc_graph_components((WscGraph){plan->node_count, first, targets});
}
