#include "explain/inquiry.h"
#include "plan/evaluate.h"

static const double DEFAULT_SECONDS = 4, WORK_IN_A_SECOND = 1e7;
/* Planning again has a price that its search does not count. */
static const double WORK_FOR_A_SERVICE = 4;

static double seconds_for_a_part(const WscQuestion *question) {
    return (question->settings.time_limit > 0 ? question->settings.time_limit : DEFAULT_SECONDS) /
           2;
}

bool wsc_inquiry_plan(WscInquiry *inquiry, const WscOdds *odds, const WscPosition *from,
                      WscVerdict *verdict) {
    if (inquiry->allowance <= 0 || inquiry->failed)
        return false;
    WscSolveSettings settings = inquiry->question->settings;
    settings.time_limit = seconds_for_a_part(inquiry->question) / 4;
    WscSolution solution;
    if (!wsc_planner_solve(inquiry->planner, odds, from, &settings, &solution, inquiry->diags)) {
        inquiry->failed = true;
        return false;
    }
    *verdict = (WscVerdict){solution.expected_cost, solution.plan->nodes[0].service};
    wsc_plan_unref(solution.plan);
    inquiry->explanation->approximate |= !solution.optimal;
    inquiry->allowance -= WORK_FOR_A_SERVICE * inquiry->scenario->service_count;
    inquiry->allowance -=
        solution.optimal ? (double)solution.work : settings.time_limit * WORK_IN_A_SECOND;
    return true;
}

static int *services_in_plan_order(const WscPlan *plan) {
    int total = plan->scenario->service_count, count = 0;
    int *services = g_new(int, total);
    g_autofree bool *listed = g_new0(bool, total);
    for (int i = 0; i < plan->node_count + total; i++) {
        int service = i < plan->node_count ? plan->nodes[i].service : i - plan->node_count;
        if (service != WSC_NONE && !listed[service])
            listed[services[count++] = service] = true;
    }
    return services;
}

WscExplanation *wsc_explain(const WscQuestion *question, WscDiags *diags) {
    const WscPlan *plan = question->solution->plan;
    g_autoptr(WscPosition) start = wsc_position_new(question->model);
    WscPlanValue value = wsc_plan_evaluate(plan, start, question->odds);
    g_autoptr(WscExplanation) explanation = g_new0(WscExplanation, 1);
    *explanation = (WscExplanation){
        .question = *question,
        .success_probability = value.success_probability,
        .expected_calls = value.expected_calls,
        .worst_cost = wsc_plan_worst_cost(plan, start, question->odds),
    };
    g_autoptr(WscPlanner) planner = wsc_planner_new(question->model);
    g_autofree int *services = services_in_plan_order(plan);
    WscInquiry inquiry = {explanation, question, plan->scenario, plan,
                          planner,     services, .diags = diags};
    inquiry.allowance = seconds_for_a_part(question) * WORK_IN_A_SECOND;
    wsc_explain_steps(&inquiry);
    inquiry.allowance = seconds_for_a_part(question) * WORK_IN_A_SECOND;
    wsc_explain_margins(&inquiry);
    if (inquiry.failed || !wsc_explain_changes(&inquiry))
        return NULL;
    return g_steal_pointer(&explanation);
}

void wsc_explanation_free(WscExplanation *explanation) {
    GArray *arrays[] = {explanation->steps, explanation->unused, explanation->margins,
                        explanation->partings, explanation->surprises};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i])
            g_array_unref(arrays[i]);
    g_free(explanation);
}
