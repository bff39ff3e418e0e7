/* replan SCENARIO: the time that one planner takes to plan again with new odds, as a run does. */
#include "base/random.h"
#include "scenario/inputs.h"
#include "solve/solve.h"

#include <stdio.h>
#include <time.h>

static void vary_odds(const WscModel *model, WscOdds *odds, WscRandom *random) {
    for (int i = 0; i < model->situation_count; i++) {
        const WscService *service = &model->scenario->services[model->situations[i].service];
        int first = model->situations[i].first_outcome;
        double sum = 0;
        for (int o = first; o < first + service->declared_count; o++)
            sum += odds->p[o] = model->stated->p[o] * (0.5 + wsc_random_uniform(random));
        for (int o = first; o < first + service->declared_count; o++)
            odds->p[o] /= sum;
        if (service->error != WSC_NONE)
            odds->availability[i] = 1 - wsc_random_uniform(random) / 10;
    }
}

static WscModel *model_of(const WscScenario *scenario, WscDiags *diags) {
    g_autoptr(json_object) none = json_object_new_object();
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(scenario, none, WSC_INPUTS_PARTIAL, WSC_NOWHERE, diags);
    return inputs ? wsc_model_new(scenario, inputs, diags) : NULL;
}

int main(int argc, char **argv) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscScenario) scenario = argc == 2 ? wsc_scenario_load(argv[1], diags) : NULL;
    g_autoptr(WscModel) model = scenario ? model_of(scenario, diags) : NULL;
    if (!model) {
        fputs("usage: replan SCENARIO, for one that wsc solve takes without inputs\n", stderr);
        return 2;
    }
    g_autoptr(WscPlanner) planner = wsc_planner_new(model);
    g_autoptr(WscOdds) odds = wsc_odds_copy(model->stated);
    WscRandom random = wsc_random_seeded(1);
    long count = 0;
    clock_t start = clock();
    for (; count % 100 || clock() - start < CLOCKS_PER_SEC / 2; count++) {
        WscSolution solution;
        vary_odds(model, odds, &random);
        if (!wsc_planner_solve(planner, odds, NULL, &(WscSolveSettings){.partial = true}, &solution,
                               diags))
            return 1;
        wsc_plan_unref(solution.plan);
    }
    printf("%.2f\n", 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)count);
    return 0;
}
