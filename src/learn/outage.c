#include "learn/outage.h"

#include "learn/problem.h"
#include "learn/unfold.h"
#include "plan/evaluate.h"

#include <math.h>

enum { MOST_POSITIONS = 200000, MOST_WORK = 20 * 1000 * 1000 };

typedef struct {
    const WscRoute *learned;
    WscChart *hopeful;
    size_t plans_left;
    WscDiags *diags;
} Graft;

static bool choose(const WscPosition *position, WscChoice *choice, void *data) {
    Graft *graft = data;
    if (!graft->learned->resigned[choice->node]) {
        choice->service = choice->plan->nodes[choice->node].service;
        return true;
    }
    if (!wsc_position_allows_any(position))
        return true;
    if (graft->plans_left-- == 0)
        return false;
    const WscRoute *route = wsc_chart_route(graft->hopeful, position, graft->diags);
    *choice = (WscChoice){WSC_NONE, route ? route->plan : NULL, 0};
    return route != NULL;
}

static uint64_t key_of(const WscPosition *position, G_GNUC_UNUSED void *data) {
    return wsc_position_key(position, WSC_FINE_BELIEF);
}

static WscPlanValue value_of(const WscPlan *plan, const WscModel *model, const WscOdds *odds) {
    g_autoptr(WscPosition) start = wsc_position_new(model);
    return wsc_plan_evaluate(plan, start, odds);
}

void wsc_solution_replace(WscSolution *solution, WscPlan *plan, const WscModel *model,
                          const WscOdds *odds, double precision) {
    double before = solution->expected_cost;
    wsc_plan_unref(solution->plan);
    solution->plan = plan;
    solution->expected_cost = value_of(plan, model, odds).expected_cost;
    solution->optimal &= solution->expected_cost <= before * (1 + fmax(precision, 1e-9));
}

/* For a plan with too many positions to graft at each: the learned plan only if it gives up no more
 * often than the hopeful one, beyond one run in a thousand. */
static WscPlan *the_more_persistent(const Graft *graft, const WscModel *model,
                                    const WscOdds *odds) {
    g_autoptr(WscPosition) start = wsc_position_new(model);
    const WscRoute *hopeful = wsc_chart_route(graft->hopeful, start, graft->diags);
    if (!hopeful)
        return NULL;
    double learned = value_of(graft->learned->plan, model, odds).success_probability;
    bool as_good = learned >= 0.999 * value_of(hopeful->plan, model, odds).success_probability;
    return wsc_plan_ref(as_good ? graft->learned->plan : hopeful->plan);
}

bool wsc_keep_trying(WscSurveyor *surveyor, const WscOdds *odds, WscSolution *solution,
                     WscDiags *diags) {
    const WscModel *model = surveyor->model;
    WscOdds *hopeful_odds = wsc_hopeful_odds(model, odds);
    if (!hopeful_odds)
        return true;
    g_autoptr(WscChart) hopeful = wsc_chart_new(surveyor, hopeful_odds);
    WscRoute *learned = wsc_route_new(wsc_plan_ref(solution->plan), solution->expected_cost);
    Graft graft = {learned, hopeful, MOST_WORK / (solution->work + 1), diags};
    WscRule rule = {choose, key_of, &graft, MOST_POSITIONS};
    size_t errors = wsc_diags_errors(diags);
    WscPlan *plan = wsc_unfold(&rule, solution->plan, model, odds);
    if (!plan && wsc_diags_errors(diags) == errors)
        plan = the_more_persistent(&graft, model, odds);
    wsc_route_unref(learned);
    if (plan)
        wsc_solution_replace(solution, plan, model, odds, surveyor->settings.precision);

    return plan != NULL;
}
