/* The planner through its interface: known optima, limits, partial plans and large scenarios. */
#include "../support/brute_force.h"
#include "../support/unit.h"
#include "plan/check.h"
#include "plan/evaluate.h"
#include "scenario/inputs.h"
#include "solve/solve.h"

#include <math.h>
#include <string.h>

typedef struct {
    WscDiags *diags;
    WscScenario *scenario;
    WscModel *model;
    WscPlanner *planner;
    WscPosition *position;
    WscSolution solution;
} Case;

static void clear_case(Case *c) {
    wsc_plan_unref(c->solution.plan);
    wsc_position_free(c->position);
    wsc_planner_free(c->planner);
    wsc_model_free(c->model);
    wsc_scenario_free(c->scenario);
    wsc_diags_free(c->diags);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, clear_case)

static Case case_of(const char *text) {
    Case c = {.diags = wsc_diags_new()};
    c.scenario = wsc_scenario_parse(text, strlen(text), "test.yaml", c.diags);
    REQUIRE(c.scenario);
    g_autoptr(json_object) none = json_object_new_object();
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(c.scenario, none, WSC_INPUTS_PARTIAL, WSC_NOWHERE, c.diags);
    c.model = wsc_model_new(c.scenario, inputs, c.diags);
    REQUIRE(c.model);
    c.planner = wsc_planner_new(c.model);
    c.position = wsc_position_new(c.model);
    return c;
}

static Case case_from(const char *relative) {
    g_autofree char *path = unit_source_path(relative);
    g_autofree char *text = NULL;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    return case_of(text);
}

/* Returns the first service's name, or "". */
static const char *solve(Case *c, const WscOdds *odds, WscSolveSettings settings) {
    wsc_plan_unref(c->solution.plan);
    REQUIRE(wsc_planner_solve(c->planner, odds ? odds : c->model->stated, c->position, &settings,
                              &c->solution, c->diags));
    int first = c->solution.plan->nodes[0].service;
    return first == WSC_NONE ? "" : c->scenario->services[first].name;
}

static void assert_sound(const Case *c) {
    const WscPlan *plan = c->solution.plan;
    double cost = wsc_plan_evaluate(plan, c->position, c->model->stated).expected_cost;
    ASSERT_NEAR(c->solution.expected_cost, cost, 1e-9 * cost);
    CU_ASSERT(c->solution.lower_bound <= c->solution.expected_cost);
    CU_ASSERT(wsc_plan_check_limits(plan, WSC_NOWHERE, c->diags));
    CU_ASSERT(wsc_plan_check_states(plan, c->model, WSC_NOWHERE, c->diags));
}

/* Providers of so many fields, with figures that follow no order. */
static char *many_providers(int count, int fields, int fields_each) {
    GString *text = g_string_new("give_up: 2000\nvariables:\n");
    for (int f = 0; f < fields; f++)
        g_string_append_printf(text, "  f%d: [no, yes]\n", f);
    for (int f = 0; f < fields; f++)
        g_string_append_printf(text, "%sf%d", f ? " and " : "goal: ", f);
    g_string_append(text, "\nservices:\n");
    for (int s = 0; s < count; s++) {
        g_string_append_printf(text,
                               "  s%d: {cost: %d, request: {url: 'http://x/'}, outcomes: {hit: "
                               "{p: %d%%, match: body.hit, set: {f%d: yes",
                               s, 1 + s * 7 % 19, 30 + s * 11 % 61, s % fields);
        if (fields_each > 1)
            g_string_append_printf(text, ", f%d: yes",
                                   (s + 1 + s / fields % (fields - 1)) % fields);
        g_string_append(text, "}}, miss: {}}}\n");
    }
    return g_string_free(text, false);
}

/* Doshi et al., Figure 5: the inventory is asked first until its chance of a yes falls below 0.3.
 */
static void first_call_switches_at_three_tenths(void) {
    g_auto(Case) c = case_from("tests/scenarios/manufacturer.yaml");
    g_autoptr(WscOdds) odds = wsc_odds_copy(c.model->stated);
    for (int thousandths = 5; thousandths < 900; thousandths += 10) {
        odds->p[0] = thousandths / 1000.0;
        odds->p[1] = 0.9 - odds->p[0];
        ASSERT_TEXT(solve(&c, odds, (WscSolveSettings){0}),
                    thousandths > 300 ? "check_inventory" : "check_preferred");
    }
}

static void free_service_that_is_down_is_not_called(void) {
    g_auto(Case) c = case_of("{variables: {done: [no, yes]}, goal: done, give_up: 9, services: {"
                             "down: {availability: 0, calls: unlimited, set: {done: yes}},"
                             "up: {cost: 1, set: {done: yes}}}}");
    ASSERT_TEXT(solve(&c, NULL, (WscSolveSettings){0}), "up");
}

static void doubt_is_cleared_up_where_that_gains_nothing(void) {
    g_auto(Case) c = case_of(
        "{variables: {charge: [open, paid, unsure]}, goal: charge == paid, give_up: 9, services: {"
        "pay: {request: {url: 'http://x/', json: {}}, outcomes: {ok: {set: {charge: paid}},"
        "      in_doubt: {set: {charge: unsure}}}},"
        "void: {when: charge == unsure, set: {charge: open}}}}");
    wsc_position_advance(c.position, c.model->stated, 0, c.scenario->services[0].in_doubt);
    ASSERT_TEXT(solve(&c, NULL, (WscSolveSettings){0}), "void");
}

static void last_call_cleans_up(void) {
    g_auto(Case) c = case_from("tests/scenarios/compensation.yaml");
    wsc_position_advance(c.position, c.model->stated, 0, 0);
    ASSERT_TEXT(solve(&c, NULL, (WscSolveSettings){0}), "book_truck");
    c.position->calls_left = 1;
    ASSERT_TEXT(solve(&c, NULL, (WscSolveSettings){0}), "release");
}

/* A fair walk from 0 reaches n in n (n + 1) steps on average. */
static void long_random_walk_is_exact(void) {
    g_auto(Case) c =
        case_of("{variables: {n: 0..1000}, goal: n == 1000, give_up: 1e9, services: {"
                "step: {cost: 1, calls: unlimited, request: {url: 'http://x/'}, outcomes: {"
                "up: {match: body.up, set: {n: n + 1}}, down: {set: {n: n - 1}}}}}}");
    solve(&c, NULL, (WscSolveSettings){0});
    ASSERT_NEAR(c.solution.expected_cost, 1000 * 1001, 1e-3);
    CU_ASSERT(c.solution.optimal);
    assert_sound(&c);
}

/* Policies on the way to the best one have cycles that are all but never left. */
static void ring_with_resets_is_exact(void) {
    g_autoptr(GString) text =
        g_string_new("variables: {at: 0..600}\ngoal: at == 600\ngive_up: 6e6\nservices:\n");
    for (int reach = 1; reach < 8; reach += 3)
        g_string_append_printf(
            text,
            "  move%d: {cost: %d, calls: unlimited, request: {url: 'http://x/'}, outcomes: {"
            "moved: {p: {at < 300: 0.%d, else: 0.6}, match: body.moved, set: {at: at + %d}},"
            "reset: {p: 0.002, match: body.reset, set: {at: 0}}, slipped: {set: {at: at - %d}}}}\n",
            reach, 2 * reach - 1, 79 - 3 * reach, reach, reach);
    g_auto(Case) c = case_of(text->str);
    solve(&c, NULL, (WscSolveSettings){.time_limit = 600});
    CU_ASSERT(c.solution.optimal);
    ASSERT_NEAR(c.solution.expected_cost, brute_force(c.position, c.model->stated, 1000), 1e-6);
    assert_sound(&c);
}

/* Each step's quality is read by the next step alone, so 2^40 combinations must not arise. */
static void long_composition_forgets_early_steps(void) {
    g_autoptr(GString) text =
        g_string_new("goal: q40 != none\ngive_up: 1000\nvariables:\n  q0: [good, poor, none]\n");
    for (int step = 1; step <= 40; step++)
        g_string_append_printf(text, "  q%d: [none, poor, good]\n", step);
    g_string_append(text, "services:\n");
    for (int step = 1; step <= 40; step++)
        g_string_append_printf(
            text,
            "  s%d: {when: q%d != none and q%d == none, cost: {q%d == poor: 3, else: 1}, request: "
            "{url: 'http://x/'},"
            "outcomes: {good: {match: body.good, set: {q%d: good}}, poor: {set: {q%d: poor}}}}\n",
            step, step - 1, step, step - 1, step, step);
    g_auto(Case) c = case_of(text->str);
    solve(&c, NULL, (WscSolveSettings){.time_limit = 600, .memory_limit = 1 << 22});
    CU_ASSERT(c.solution.optimal);
    ASSERT_NEAR(c.solution.expected_cost, 1 + 39 * 2, 1e-9);
}

static void independent_needs_are_exact_with_little_search(void) {
    g_autofree char *text = many_providers(50, 10, 1);
    g_auto(Case) c = case_of(text);
    solve(&c, NULL, (WscSolveSettings){.work_limit = 2000000});
    CU_ASSERT(c.solution.optimal);
    assert_sound(&c);
}

/* After a1 fails, b1 decides whether a2 is worth its cost. Either need as a whole first costs 70.
 */
static void need_is_left_half_done_where_that_pays(void) {
    g_auto(Case) c = case_of(
        "{variables: {a: [no, yes], b: [no, yes]}, goal: a and b, give_up: 100, services: {"
        "a1: {cost: 0, availability: 0.5, set: {a: yes}}, a2: {cost: 50, set: {a: yes}},"
        "b1: {cost: 10, availability: 0.5, set: {b: yes}}, b2: {cost: 70, set: {b: yes}}}}");
    ASSERT_TEXT(solve(&c, NULL, (WscSolveSettings){0}), "a1");
    ASSERT_NEAR(c.solution.expected_cost, 65, 1e-9);
    CU_ASSERT(c.solution.optimal);
}

static void wide_gap_gets_a_better_queue(void) {
    g_autofree char *text = many_providers(48, 8, 2);
    g_auto(Case) c = case_of(text);
    solve(&c, NULL, (WscSolveSettings){.work_limit = 1000000});
    CU_ASSERT(c.solution.expected_cost < 27.7); /* 27.8 with the first queue */
    assert_sound(&c);
}

static void endless_plan_costs_infinitely_much(void) {
    g_auto(Case) c = case_from("tests/scenarios/free-loop.yaml");
    g_autoptr(WscPlan) plan = wsc_plan_new(c.scenario);
    for (int node = 0; node < 4; node++)
        wsc_plan_link(plan, wsc_plan_add_call(plan, node % 2), 0, (node + 1) % 4);
    g_autoptr(WscPlan) merged = wsc_plan_merged(plan, 0);
    CU_ASSERT_EQUAL(merged->node_count, 2);
    CU_ASSERT(isinf(wsc_plan_evaluate(merged, c.position, c.model->stated).expected_cost));
    CU_ASSERT(!wsc_plan_check_limits(merged, WSC_NOWHERE, c.diags));
}

static void long_path_needs_no_deep_stack(void) {
    g_auto(Case) c =
        case_of("{variables: {n: 0..50000}, goal: n == 50000, give_up: 1e9, services: {"
                "step: {cost: 1, calls: 60000, set: {n: n + 1}}}}");
    solve(&c, NULL, (WscSolveSettings){.time_limit = 600});
    ASSERT_NEAR(c.solution.expected_cost, 50000, 1e-6);
}

static void limits_give_a_complete_plan_and_a_true_bound(void) {
    g_autofree char *text = many_providers(20, 5, 2);
    g_auto(Case) c = case_of(text);
    solve(&c, NULL, (WscSolveSettings){.time_limit = 600});
    CU_ASSERT(c.solution.optimal);
    double optimum = c.solution.expected_cost;
    const WscSolveSettings limits[] = {{.time_limit = 1e-9}, {.memory_limit = 200000}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        solve(&c, NULL, limits[i]);
        CU_ASSERT(!c.solution.optimal);
        CU_ASSERT(c.solution.lower_bound > optimum / 2 && c.solution.lower_bound < optimum);
        CU_ASSERT(c.solution.expected_cost < 2 * optimum);
        assert_sound(&c);
    }
}

static bool refuse(const WscProgress *progress, void *seen) {
    *(WscProgress *)seen = *progress;
    return false;
}

static void progress_can_end_the_search(void) {
    g_autofree char *text = many_providers(90, 9, 2);
    g_auto(Case) c = case_of(text);
    WscProgress seen = {0};
    solve(&c, NULL,
          (WscSolveSettings){.time_limit = 600, .progress = refuse, .progress_data = &seen});
    CU_ASSERT(seen.states > 0 && !c.solution.optimal);
    CU_ASSERT(c.solution.expected_cost < 1000);
    assert_sound(&c);
}

static void too_many_scenes_still_give_a_way_to_the_goal(void) {
    g_autofree char *text = many_providers(160, 40, 1);
    g_auto(Case) c = case_of(text);
    solve(&c, NULL, (WscSolveSettings){.time_limit = 600, .memory_limit = 1 << 22});
    CU_ASSERT(wsc_plan_evaluate(c.solution.plan, c.position, c.model->stated).success_probability >
              0.1);
    assert_sound(&c);
}

static void partial_plans_lead_through_a_long_waterfall(void) {
    g_autofree char *text = many_providers(2000, 1, 1);
    g_auto(Case) c = case_of(text);
    int solves = 0;
    for (; *solve(&c, NULL, (WscSolveSettings){.partial = true}); solves++) {
        const WscPlan *plan = c.solution.plan;
        CU_ASSERT(plan->node_count < 1000);
        for (int node = 0; plan->nodes[node].service != WSC_NONE;
             node = wsc_plan_next(plan, node, 1)) {
            CU_ASSERT(wsc_position_allows(c.position, plan->nodes[node].service));
            wsc_position_advance(c.position, c.model->stated, plan->nodes[node].service, 1);
        }
    }
    CU_ASSERT(solves > 1 && c.position->calls == 2000);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(first_call_switches_at_three_tenths),
    UNIT_TEST(free_service_that_is_down_is_not_called),
    UNIT_TEST(doubt_is_cleared_up_where_that_gains_nothing),
    UNIT_TEST(last_call_cleans_up),
    UNIT_TEST(long_random_walk_is_exact),
    UNIT_TEST(ring_with_resets_is_exact),
    UNIT_TEST(long_composition_forgets_early_steps),
    UNIT_TEST(independent_needs_are_exact_with_little_search),
    UNIT_TEST(need_is_left_half_done_where_that_pays),
    UNIT_TEST(wide_gap_gets_a_better_queue),
    UNIT_TEST(endless_plan_costs_infinitely_much),
    UNIT_TEST(long_path_needs_no_deep_stack),
    UNIT_TEST(limits_give_a_complete_plan_and_a_true_bound),
    UNIT_TEST(progress_can_end_the_search),
    UNIT_TEST(too_many_scenes_still_give_a_way_to_the_goal),
    UNIT_TEST(partial_plans_lead_through_a_long_waterfall),
    {0},
};
