#include "plan/evaluate.h"

#include "base/equations.h"
#include "plan/chain.h"

#include <math.h>

static const WscChainStep *step_at(const WscChain *chain, guint index) {
    return &g_array_index(chain->steps, WscChainStep, index);
}

static const WscChainState *state_at(const WscChain *chain, guint index) {
    return &g_array_index(chain->states, WscChainState, index);
}

/* Marks the states of cycles that are never left. */
static bool *find_traps(const WscChain *chain, WscGraph graph) {
    g_auto(WscComponents) components = wsc_graph_components(graph);
    g_autofree bool *cycles = g_new0(bool, components.count);
    g_autofree bool *leaks = g_new0(bool, components.count);
    for (guint i = 0; i < chain->steps->len; i++) {
        int from = components.of[step_at(chain, i)->from];
        (from == components.of[step_at(chain, i)->to] ? cycles : leaks)[from] = true;
    }
    bool *trapped = g_new(bool, graph.node_count);
    for (int state = 0; state < graph.node_count; state++)
        trapped[state] = cycles[components.of[state]] && !leaks[components.of[state]];
    return trapped;
}

/* How often each state is visited: once for the start, and once for each step into it. */
static double *count_visits(const WscChain *chain) {
    int count = (int)chain->states->len;
    g_autofree int *first = g_new0(int, count + 2);
    g_autofree int *sources = g_new(int, chain->steps->len);
    g_autofree double *chances = g_new(double, chain->steps->len);
    for (guint i = 0; i < chain->steps->len; i++)
        first[step_at(chain, i)->to + 2]++;
    for (int state = 0; state < count; state++)
        first[state + 2] += first[state + 1];
    for (guint i = 0; i < chain->steps->len; i++) {
        int place = first[step_at(chain, i)->to + 1]++;
        sources[place] = step_at(chain, i)->from;
        chances[place] = step_at(chain, i)->chance;
    }
    WscGraph backwards = {count, first, sources};
    g_autofree bool *trapped = find_traps(chain, backwards);
    for (guint i = 0; i < chain->steps->len; i++)
        if (trapped[sources[i]])
            chances[i] = 0;

    double *visits = g_new0(double, count + 1);
    visits[0] = 1;
    wsc_equations_solve(backwards, chances, visits);
    for (int state = 0; state < count; state++)
        if (trapped[state])
            visits[state] = INFINITY;
    return visits;
}

WscPlanValue wsc_plan_evaluate(const WscPlan *plan, const WscPosition *from, const WscOdds *odds) {
    g_auto(WscChain) chain = wsc_chain_of(plan, from, odds);
    g_autofree double *visits = count_visits(&chain);
    WscPlanValue value = {0, 0, 0};
    for (guint i = 0; i < chain.states->len; i++) {
        const WscChainState *state = state_at(&chain, i);
        value.expected_cost += isinf(visits[i]) ? INFINITY : visits[i] * state->cost;
        if (plan->nodes[state->node].ending == WSC_GOAL)
            value.success_probability = fmin(1, value.success_probability + visits[i]);
    }
    for (guint i = 0; i < chain.steps->len; i++)
        if (step_at(&chain, i)->edge != WSC_NONE)
            value.expected_calls += visits[step_at(&chain, i)->from] * step_at(&chain, i)->chance;
    return value;
}

double *wsc_plan_traffic(const WscPlan *plan, const WscPosition *from, const WscOdds *odds) {
    g_auto(WscChain) chain = wsc_chain_of(plan, from, odds);
    g_autofree double *visits = count_visits(&chain);
    double *traffic = g_new0(double, plan->edge_count + 1);
    for (guint i = 0; i < chain.steps->len; i++) {
        const WscChainStep *step = step_at(&chain, i);
        if (step->edge != WSC_NONE)
            traffic[step->edge] += visits[step->from] * step->chance;
    }
    return traffic;
}

static double step_cost(const WscPlan *plan, const WscModel *model, const WscOdds *odds,
                        const WscChainState *from, int edge) {
    if (edge == WSC_NONE)
        return 0;
    int outcome = edge - plan->nodes[from->node].first_edge;
    return wsc_call_price(model, odds, from->situation) +
           odds->outcome_cost[model->situations[from->situation].first_outcome + outcome];
}

double wsc_plan_worst_cost(const WscPlan *plan, const WscPosition *from, const WscOdds *odds) {
    g_auto(WscChain) chain = wsc_chain_of(plan, from, odds);
    int count = (int)chain.states->len;
    g_autofree int *first = g_new0(int, count + 1);
    g_autofree int *targets = g_new(int, chain.steps->len);
    for (guint i = 0; i < chain.steps->len; i++) {
        first[step_at(&chain, i)->from + 1]++;
        targets[i] = step_at(&chain, i)->to;
    }
    for (int state = 0; state < count; state++)
        first[state + 1] += first[state];
    g_auto(WscComponents) components = wsc_graph_components((WscGraph){count, first, targets});
    g_autofree double *worst = g_new0(double, components.count);
    for (int place = 0; place < count; place++) {
        int state = components.nodes[place], own = components.of[state];
        if (first[state] == first[state + 1])
            worst[own] = state_at(&chain, state)->cost;
        for (int i = first[state]; i < first[state + 1]; i++) {
            double cost = step_cost(plan, from->model, odds, state_at(&chain, state),
                                    step_at(&chain, i)->edge);
            int next = components.of[targets[i]];
            if (next == own && cost > 0)
                return INFINITY;
            worst[own] = fmax(worst[own], cost + worst[next]);
        }
    }
    return worst[components.of[0]];
}
