#include "run/regret.h"

#include "plan/evaluate.h"

#include <math.h>
#include <string.h>

enum { MOST_REMEMBERED_EDGES = 1 << 20 };

struct WscReferee {
    const WscModel *model;
    WscChart *optimal;
    WscPosition *start;
    double optimum;
    GHashTable *costs; /* of plans from the start, by their content: learners often repeat one */
    size_t edges;      /* of those plans */
    WscRoute *opening; /* the last that a run began with */
    double opening_cost;

    WscCursor course; /* of the present run */
    bool planless;
    double expected_cost;
};

static guint hash_plan(const void *pointer) {
    const WscPlan *plan = pointer;
    guint hash = 0;
    for (int node = 0; node < plan->node_count; node++)
        hash = hash * 31 + (guint)plan->nodes[node].service;
    return hash;
}

static gboolean equal_plans(const void *left, const void *right) {
    const WscPlan *a = left, *b = right;
    return a->node_count == b->node_count && a->edge_count == b->edge_count &&
           memcmp(a->nodes, b->nodes, sizeof *a->nodes * (size_t)a->node_count) == 0 &&
           (a->edge_count == 0 ||
            memcmp(a->edges, b->edges, sizeof *a->edges * (size_t)a->edge_count) == 0);
}

static void release_plan(void *plan) {
    wsc_plan_unref(plan);
}

static double cost_from_start(WscReferee *referee, WscPlan *plan) {
    const double *known = g_hash_table_lookup(referee->costs, plan);
    if (known)
        return *known;
    if (referee->edges > MOST_REMEMBERED_EDGES) {
        g_hash_table_remove_all(referee->costs);
        referee->edges = 0;
    }
    double cost = wsc_plan_evaluate(plan, referee->start, referee->model->stated).expected_cost;
    referee->edges += (size_t)plan->edge_count;
    g_hash_table_insert(referee->costs, wsc_plan_ref(plan), g_memdup2(&cost, sizeof cost));
    return cost;
}

WscReferee *wsc_referee_new(WscProblem *truth, WscDiags *diags) {
    g_autoptr(WscPosition) start = wsc_position_new(truth->model);
    const WscRoute *best = wsc_chart_route(truth->stated, start, diags);
    if (!best)
        return NULL;
    WscReferee *referee = g_new0(WscReferee, 1);
    referee->model = truth->model;
    referee->optimal = truth->stated;
    referee->start = g_steal_pointer(&start);
    referee->costs = g_hash_table_new_full(hash_plan, equal_plans, release_plan, g_free);
    referee->optimum = cost_from_start(referee, best->plan);
    return referee;
}

void wsc_referee_free(WscReferee *referee) {
    if (!referee)
        return;
    g_clear_pointer(&referee->course.route, wsc_route_unref);
    g_clear_pointer(&referee->opening, wsc_route_unref);
    g_hash_table_unref(referee->costs);
    wsc_position_free(referee->start);
    g_free(referee);
}

static void hold(WscRoute **holder, WscRoute *route) {
    if (*holder == route)
        return;
    g_clear_pointer(holder, wsc_route_unref);
    *holder = route ? wsc_route_ref(route) : NULL;
}

static double cost_from(const WscReferee *referee, WscCursor cursor, const WscPosition *position) {
    g_autoptr(WscPlan) rest = wsc_plan_merged(cursor.route->plan, cursor.node);
    return wsc_plan_evaluate(rest, position, referee->model->stated).expected_cost;
}

/* Adding the difference wherever a run changes plans gives, on average, the cost of the whole. */
static double cost_of_changing(const WscReferee *referee, WscCursor to, const WscStep *steps,
                               int count) {
    WscCursor from = referee->course;
    from.node = wsc_plan_next(from.route->plan, from.node, steps[count - 1].outcome);
    if (from.route->plan->nodes[from.node].service == WSC_NONE &&
        to.route->plan->nodes[to.node].service == WSC_NONE)
        return 0;
    g_autoptr(WscPosition) position = wsc_position_copy(referee->start);
    for (int i = 0; i < count; i++)
        wsc_position_advance(position, referee->model->stated, steps[i].service, steps[i].outcome);
    return cost_from(referee, to, position) - cost_from(referee, from, position);
}

static double optimal_cost(const WscReferee *referee, const WscPosition *from, WscDiags *diags) {
    if (wsc_position_ending(from) != WSC_GOING_ON)
        return wsc_position_stop_cost(from);
    const WscRoute *route = wsc_chart_route(referee->optimal, from, diags);
    return route ? route->expected_cost : NAN;
}

/* Q(s, a) - V(s). Its sum over the moves of a run is, on average, the regret of any policy. */
static double cost_of_move(const WscReferee *referee, const WscPosition *from, int service,
                           WscDiags *diags) {
    const WscOdds *odds = referee->model->stated;
    double cost = wsc_position_stop_cost(from);
    if (service != WSC_NONE) {
        int outcome_count = referee->model->scenario->services[service].outcome_count;
        g_autofree double *chances = g_new(double, outcome_count);
        cost = wsc_position_chances(from, odds, service, chances);
        for (int outcome = 0; outcome < outcome_count; outcome++) {
            if (chances[outcome] == 0)
                continue;
            g_autoptr(WscPosition) after = wsc_position_copy(from);
            wsc_position_advance(after, odds, service, outcome);
            cost += chances[outcome] * optimal_cost(referee, after, diags);
        }
    }
    double excess = cost - optimal_cost(referee, from, diags);
    return excess < 1e-9 * cost ? 0 : excess;
}

/* With hidden state, an optimum for each belief would take too long. */
static void watch_moves(WscReferee *referee, const WscRun *run, int service, WscDiags *diags) {
    if (referee->model->hidden) {
        referee->expected_cost = NAN;
        return;
    }
    g_autoptr(WscPosition) position = wsc_position_copy(wsc_run_position(run));
    position->model = referee->model;
    referee->expected_cost += cost_of_move(referee, position, service, diags);
}

void wsc_referee_watch(WscReferee *referee, const WscRun *run, int service, WscDiags *diags) {
    int count = 0;
    const WscStep *steps = wsc_run_steps(run, &count);
    WscCursor course = wsc_run_course(run);
    if (count == 0) {
        referee->planless = !course.route;
        referee->expected_cost = referee->optimum;
    }
    if (referee->planless) {
        watch_moves(referee, run, service, diags);
        return;
    }
    if (count == 0) {
        if (course.route != referee->opening)
            referee->opening_cost = cost_from_start(referee, course.route->plan);
        hold(&referee->opening, course.route);
        /* The optimum is only known to the planner's precision. */
        referee->expected_cost = fmax(referee->opening_cost, referee->optimum);
    } else if (course.route != referee->course.route && isfinite(referee->expected_cost)) {
        referee->expected_cost += cost_of_changing(referee, course, steps, count);
    }
    hold(&referee->course.route, course.route);
    referee->course.node = course.node;
}

double wsc_referee_regret(const WscReferee *referee, double cost) {
    return (isfinite(referee->expected_cost) ? referee->expected_cost : cost) - referee->optimum;
}

static int matching_situation(const WscModel *truth, const WscSituation *situation) {
    int first = truth->first_situation[situation->service];
    for (int s = first; s < truth->first_situation[situation->service + 1]; s++) {
        if (strcmp(truth->situations[s].odds_key, situation->odds_key) == 0)
            return s;
    }
    return first;
}

double wsc_divergence(const WscModel *truth, const WscModel *model, const WscOdds *odds,
                      int service) {
    static const double least_chance = 1e-9; /* keeps it finite */
    int first = model->first_situation[service], last = model->first_situation[service + 1];
    double sum = 0;
    for (int s = first; s < last; s++) {
        int real = matching_situation(truth, &model->situations[s]);
        for (int outcome = 0; outcome < model->scenario->services[service].outcome_count;
             outcome++) {
            double p = wsc_outcome_chance(truth, truth->stated, real, outcome);
            if (p > 0)
                sum +=
                    p * log2(p / fmax(wsc_outcome_chance(model, odds, s, outcome), least_chance));
        }
    }
    return fmax(0, sum / (last - first));
}
