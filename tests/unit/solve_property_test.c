/* The solver against brute force, on seeded random scenarios. WSC_TEST_SEEDS=FIRST:END tries
 * others. */
#include "../support/brute_force.h"
#include "../support/random_scenario.h"
#include "../support/unit.h"
#include "plan/check.h"
#include "plan/evaluate.h"
#include "scenario/inputs.h"
#include "solve/solve.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SCENARIO_COUNT = 1500, MAX_STATES = 3000 };

typedef struct {
    WscRandom random;
    WscModel *model;
    WscPlanner *planner;
    WscDiags *diags;
    int compared, cut_short;
} Trial;

static bool agree(const char *what, double actual, double expected) {
    if (isnan(expected) || fabs(actual - expected) <= 1e-8 * (1 + expected))
        return true;
    fprintf(stderr, "%s is %.12g, and should be %.12g\n", what, actual, expected);
    return false;
}

/* The plan, if it is the best from the position. */
static WscPlan *best_plan(Trial *trial, const WscOdds *odds, const WscPosition *from) {
    WscSolution solution;
    REQUIRE(wsc_planner_solve(trial->planner, odds, from, &(WscSolveSettings){0}, &solution,
                              trial->diags));
    g_autoptr(WscPlan) plan = solution.plan;
    double optimum = brute_force(from, odds, MAX_STATES);
    trial->compared += !isnan(optimum);
    bool right =
        agree("expected_cost", solution.expected_cost, optimum) &&
        agree("lower_bound", solution.lower_bound, optimum) &&
        agree("the plan's cost", wsc_plan_evaluate(plan, from, odds).expected_cost, optimum);
    return right && solution.optimal ? g_steal_pointer(&plan) : NULL;
}

/* Takes outcomes at random, also impossible ones. What is left of the plan must be the best. */
static bool branch_is_best(Trial *trial, const WscPlan *plan, WscPosition *position) {
    const WscOdds *odds = trial->model->stated;
    int node = 0;
    for (size_t calls = 1 + wsc_random_below(&trial->random, 3);
         calls && wsc_plan_degree(plan, node); calls--) {
        int outcome = (int)wsc_random_below(&trial->random, wsc_plan_degree(plan, node));
        wsc_position_advance(position, odds, plan->nodes[node].service, outcome);
        node = wsc_plan_next(plan, node, outcome);
    }
    g_autoptr(WscPlan) rest = wsc_plan_merged(plan, node);
    return agree("a branch's cost", wsc_plan_evaluate(rest, position, odds).expected_cost,
                 brute_force(position, odds, MAX_STATES));
}

/* The same planner, with other odds, after calls that no plan chose, perhaps winding down. */
static bool plans_again(Trial *trial) {
    const WscScenario *scenario = trial->model->scenario;
    g_autoptr(WscOdds) odds = wsc_odds_copy(trial->model->stated);
    for (int i = 0; i < odds->situation_count; i++) {
        odds->cost[i] = 10 * wsc_random_uniform(&trial->random);
        if (scenario->services[trial->model->situations[i].service].error != WSC_NONE)
            odds->availability[i] = 0.5 + wsc_random_uniform(&trial->random) / 2;
    }
    g_autoptr(WscPosition) position = wsc_position_new(trial->model);
    for (size_t calls = wsc_random_below(&trial->random, 4); calls; calls--) {
        int service = (int)wsc_random_below(&trial->random, scenario->service_count);
        int outcome =
            (int)wsc_random_below(&trial->random, scenario->services[service].outcome_count);
        if (wsc_position_allows(position, service))
            wsc_position_advance(position, odds, service, outcome);
    }
    if (position->calls_left == WSC_UNLIMITED && wsc_random_below(&trial->random, 3) == 0)
        position->calls_left = 1 + (int)wsc_random_below(&trial->random, 4);
    g_autoptr(WscPlan) plan = best_plan(trial, odds, position);
    return plan != NULL;
}

static bool keeps_rules(const Trial *trial, const WscPlan *plan) {
    return wsc_plan_check_limits(plan, WSC_NOWHERE, trial->diags) &&
           wsc_plan_check_states(plan, trial->model, WSC_NOWHERE, trial->diags);
}

/* A search that is cut short anywhere: in the scenes, the first bounds or the branches. */
static bool stops_soundly(Trial *trial, WscPlanner *planner, double optimum) {
    WscSolveSettings settings = {
        .work_limit =
            1 + wsc_random_below(&trial->random, 1 << wsc_random_below(&trial->random, 11))};
    WscSolution solution;
    REQUIRE(
        wsc_planner_solve(planner, trial->model->stated, NULL, &settings, &solution, trial->diags));
    g_autoptr(WscPlan) plan = solution.plan;
    g_autoptr(WscPosition) start = wsc_position_new(trial->model);
    double cost = wsc_plan_evaluate(plan, start, trial->model->stated).expected_cost;
    trial->cut_short += !solution.optimal;
    return agree("the cost at a limit", solution.expected_cost, cost) &&
           agree("the bound at a limit", MAX(solution.lower_bound, optimum), optimum) &&
           keeps_rules(trial, plan);
}

static bool holds_for(Trial *trial, const char *text) {
    g_autoptr(WscScenario) scenario =
        wsc_scenario_parse(text, strlen(text), "random.yaml", trial->diags);
    if (!scenario)
        return false;
    g_autoptr(json_object) none = json_object_new_object();
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(scenario, none, WSC_INPUTS_TYPED, WSC_NOWHERE, trial->diags);
    g_autoptr(WscModel) model = trial->model = wsc_model_new(scenario, inputs, trial->diags);
    if (!model)
        return false;
    g_autoptr(WscPlanner) planner = trial->planner = wsc_planner_new(model);
    g_autoptr(WscPosition) position = wsc_position_new(model);
    g_autoptr(WscPlan) plan = best_plan(trial, model->stated, position);
    if (!plan || !keeps_rules(trial, plan))
        return false;
    double optimum = wsc_plan_evaluate(plan, position, model->stated).expected_cost;
    g_autoptr(WscPlanner) fresh = wsc_planner_new(model);
    return stops_soundly(trial, planner, optimum) && stops_soundly(trial, fresh, optimum) &&
           branch_is_best(trial, plan, position) && plans_again(trial);
}

static void agrees_with_brute_force(void) {
    gint64 first = 0, end = SCENARIO_COUNT;
    char *seeds = getenv("WSC_TEST_SEEDS");
    if (seeds) {
        first = g_ascii_strtoll(seeds, &seeds, 10);
        end = *seeds ? g_ascii_strtoll(seeds + 1, NULL, 10) : first + 1;
    }
    gint64 compared = 0, cut_short = 0;
    for (gint64 seed = first; seed < end; seed++) {
        g_autoptr(WscDiags) diags = wsc_diags_new();
        Trial trial = {.random = wsc_random_seeded(seed), .diags = diags};
        g_autofree char *text = random_scenario(&trial.random);
        if (!holds_for(&trial, text)) {
            g_autofree char *errors = wsc_diags_summary(diags);
            fprintf(stderr, "seed %" G_GINT64_FORMAT ": %s\n%s", seed, errors, text);
            CU_FAIL("the solver is wrong");
            return;
        }
        compared += trial.compared;
        cut_short += trial.cut_short;
    }
    CU_ASSERT(compared > 1.8 * (end - first));
    CU_ASSERT(cut_short > 0.1 * (end - first));
}

const UnitTest unit_tests[] = {UNIT_TEST(agrees_with_brute_force), {0}};
