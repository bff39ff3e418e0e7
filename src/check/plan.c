/* What the plan does, where that is rarely what its author meant. */
#include "check/parts.h"

#include "model/truth.h"

enum { TRIALS = 400, LIKELY = TRIALS / 20 };

/* The node at which a played run makes its last allowed call, or WSC_NONE if it ends sooner. */
static int play(const WscModel *model, const WscOdds *odds, const WscPlan *plan, int32_t *values,
                WscRandom *random) {
    wsc_truth_start(model, values, random);
    int node = 0;
    for (int calls = 1; plan->nodes[node].service != WSC_NONE; calls++) {
        if (calls == WSC_DEFAULT_MAX_CALLS)
            return node;
        int service = plan->nodes[node].service;
        int situation = wsc_model_situation(model, service, values);
        int outcome = wsc_truth_outcome(model, odds, situation, random);
        wsc_truth_apply(model, values, service, outcome, random);
        node = wsc_plan_next(plan, node, outcome);
    }
    return WSC_NONE;
}

static void check_length(const WscModel *model, const WscOdds *odds, const WscPlan *plan,
                         WscDiags *diags) {
    g_autofree int32_t *values = g_new0(int32_t, model->scenario->variable_count + 1);
    WscRandom random = wsc_random_seeded(1);
    int cut_short = 0;
    int first_service = G_MAXINT;
    for (int trial = 0; trial < TRIALS; trial++) {
        int node = play(model, odds, plan, values, &random);
        if (node == WSC_NONE)
            continue;
        cut_short++;
        first_service = MIN(first_service, plan->nodes[node].service);
    }
    if (cut_short < LIKELY)
        return;
    wsc_warn(diags, model->scenario->services[first_service].place,
             "about %d%% of runs will reach %d calls, where wscrun winds a run down",
             (cut_short + LIKELY / 2) / LIKELY * (100 * LIKELY / TRIALS), WSC_DEFAULT_MAX_CALLS);
    wsc_hint(diags, "limit `calls`, set a horizon, or raise wscrun's --max-calls");
}

void wsc_check_plan(const WscModel *model, const WscOdds *odds, const WscPlan *plan,
                    bool is_optimal, WscDiags *diags) {
    if (is_optimal && plan->nodes[0].ending == WSC_GAVE_UP) {
        wsc_warn(diags, model->scenario->give_up.place,
                 "the plan gives up at once, since no call is expected to cost less");
        wsc_hint(diags, "give_up is the whole price of ending without the goal, in the same unit "
                        "as the costs");
    }
    check_length(model, odds, plan, diags);
}
