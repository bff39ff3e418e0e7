#include "learn/chart.h"

#include "base/random.h"
#include "learn/records.h"
#include "model/belief.h"

enum { MOST_ROUTES = 4096, MOST_EDGES = 1 << 18 };
/* A run is waiting, and a search over beliefs may never prove its plan. */
static const double seconds_for_a_later_belief = 0.5;

/* Searches backwards from the goals, and from open nodes, which may yet lead to one. */
static bool *find_resigned(const WscPlan *plan) {
    /* Each node heads a linked list of the edges into it, which count from 1. */
    g_autofree int *first_in = g_new0(int, 2 * (plan->node_count + plan->edge_count + 1));
    int *pending = first_in + plan->node_count;
    int *next_in = pending + plan->node_count, *source = next_in + plan->edge_count + 1;
    bool *resigned = g_new(bool, plan->node_count);
    int pending_count = 0;
    for (int node = 0; node < plan->node_count; node++) {
        const WscPlanNode *at = &plan->nodes[node];
        resigned[node] = at->ending != WSC_GOAL && !wsc_plan_is_open(plan, node);
        if (!resigned[node])
            pending[pending_count++] = node;
        int edges =
            at->service == WSC_NONE ? 0 : plan->scenario->services[at->service].outcome_count;
        for (int edge = at->first_edge; edge < at->first_edge + edges; edge++) {
            source[edge + 1] = node;
            next_in[edge + 1] = first_in[plan->edges[edge]];
            first_in[plan->edges[edge]] = edge + 1;
        }
    }
    while (pending_count > 0) {
        for (int edge = first_in[pending[--pending_count]]; edge; edge = next_in[edge]) {
            if (resigned[source[edge]]) {
                resigned[source[edge]] = false;
                pending[pending_count++] = source[edge];
            }
        }
    }
    return resigned;
}

WscRoute *wsc_route_new(WscPlan *plan, double expected_cost) {
    WscRoute *route = g_rc_box_new(WscRoute);
    *route = (WscRoute){plan, expected_cost, find_resigned(plan)};
    return route;
}

WscRoute *wsc_route_ref(WscRoute *route) {
    return g_rc_box_acquire(route);
}

static void clear_route(void *pointer) {
    WscRoute *route = pointer;
    wsc_plan_unref(route->plan);
    g_free(route->resigned);
}

void wsc_route_unref(WscRoute *route) {
    g_rc_box_release_full(route, clear_route);
}

static void release_route(void *route) {
    wsc_route_unref(route);
}

WscChart *wsc_chart_new(WscSurveyor *surveyor, WscOdds *odds) {
    WscChart *chart = g_rc_box_new(WscChart);
    *chart =
        (WscChart){surveyor, odds,
                   g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, release_route), 0};
    return chart;
}

WscChart *wsc_chart_ref(WscChart *chart) {
    return chart ? g_rc_box_acquire(chart) : NULL;
}

static void clear_chart(void *pointer) {
    WscChart *chart = pointer;
    wsc_odds_free(chart->odds);
    g_hash_table_unref(chart->routes);
}

void wsc_chart_unref(WscChart *chart) {
    if (chart)
        g_rc_box_release_full(chart, clear_chart);
}

WscRoute *wsc_chart_route(WscChart *chart, const WscPosition *from, WscDiags *diags) {
    uint64_t key = from->calls == 0 ? 0 : wsc_position_key(from, chart->surveyor->belief_levels);
    WscRoute *route = g_hash_table_lookup(chart->routes, &key);
    if (route)
        return route;

    WscSurveyor *surveyor = chart->surveyor;
    WscSolveSettings settings = surveyor->settings;
    if (from->belief && from->calls > 0 && settings.time_limit == 0)
        settings.time_limit = seconds_for_a_later_belief;
    WscSolution solution = {0};
    if (!wsc_planner_solve(surveyor->planner, chart->odds, from, &settings, &solution, diags))
        return NULL;
    if (from->calls == 0)
        surveyor->work = solution.work;
    if (g_hash_table_size(chart->routes) >= MOST_ROUTES || chart->edges >= MOST_EDGES) {
        g_hash_table_remove_all(chart->routes);
        chart->edges = 0;
    }
    route = wsc_route_new(solution.plan, solution.expected_cost);
    chart->edges += (size_t)route->plan->edge_count;
    g_hash_table_insert(chart->routes, g_memdup2(&key, sizeof key), route);
    return route;
}

static uint64_t value_hash(const WscVariable *variable, int value) {
    uint64_t text = variable->values ? wsc_name_hash(variable->values[value])
                                     : (uint64_t)((int64_t)variable->low + value);
    return wsc_mix(wsc_name_hash(variable->name) + 3 * text);
}

static uint64_t belief_hash(const WscPosition *position, int levels) {
    const WscScenario *scenario = position->model->scenario;
    uint64_t hash = 0;
    for (int v = scenario->visible_count; v < scenario->variable_count; v++) {
        for (int value = 0; value < scenario->variables[v].value_count; value++) {
            int level = (int)(wsc_belief_marginal(position->belief, v, value) * levels + 1e-9);
            hash += wsc_mix(value_hash(&scenario->variables[v], value) +
                            (uint64_t)MIN(level, levels - 1));
        }
    }
    return hash;
}

/* A sum over what differs from the start, so that neither order nor additions matter. */
uint64_t wsc_position_key(const WscPosition *position, int belief_levels) {
    const WscScenario *scenario = position->model->scenario;
    uint64_t key = wsc_mix(2 * (uint64_t)(position->calls_left + 2) + position->stranded);
    for (int v = 0; v < scenario->visible_count; v++) {
        if (position->values[v] != 0)
            key += value_hash(&scenario->variables[v], position->values[v]);
    }
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        int used = position->used[s];
        if (used == 0 || (used > 0 && service->calls == WSC_UNLIMITED))
            continue;
        key += wsc_mix(wsc_name_hash(service->name) -
                       (uint64_t)(used >= service->calls ? WSC_DROPPED : used));
    }
    return position->belief && belief_levels > 1 ? key + belief_hash(position, belief_levels) : key;
}

bool wsc_position_allows_any(const WscPosition *position) {
    if (wsc_position_ending(position) != WSC_GOING_ON)
        return false;
    for (int s = 0; s < position->model->scenario->service_count; s++) {
        if (wsc_position_allows(position, s))
            return true;
    }
    return false;
}
