/* The plain rules, which the solver's tests take on trust. */
#include "../support/unit.h"
#include "model/condition.h"
#include "model/position.h"

#include <string.h>

static const char SCENARIO[] =
    "variables: {charge: [open, paid, unsure], tried: [no, yes], n: 1..3}\n"
    "goal: charge == paid or n == 3\n"
    "give_up: {tried: 30, else: 20}\n"
    "cost_per_second: 2\n"
    "defaults: {request: {url: 'http://x/', json: {}}}\n"
    "services:\n"
    "  pay: {calls: 2, outcomes: {ok: {match: body.ok, set: {charge: paid}}, no: {},\n"
    "        in_doubt: {set: {charge: unsure, tried: yes}}}}\n"
    "  look_up: {when: charge == unsure, set: {charge: open}}\n"
    "  count: {when: charge != paid, calls: unlimited, learn_by: [tried], set: {n: n + 5}}\n"
    "  ask:\n"
    "    cost: {n > 1: 4, else: 3}\n"
    "    latency: 500ms\n"
    "    availability: 80%\n"
    "    outcomes:\n"
    "      - {a: {p: 0.5, match: body.a, cost: 1}, b: {match: body.b}, c: {}}\n"
    "      - {x: {p: 0.33, match: body.x, cost: 10}, y: {p: 0.66}}\n";

enum { PAY, LOOK_UP, COUNT, ASK };

typedef struct {
    WscScenario *scenario;
    WscModel *model;
    WscPosition *position;
} Run;

static Run start(void) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    Run run = {.scenario = wsc_scenario_parse(SCENARIO, strlen(SCENARIO), "test.yaml", diags)};
    REQUIRE(run.scenario);
    run.model = wsc_model_new(run.scenario, NULL, diags);
    REQUIRE(run.model);
    run.position = wsc_position_new(run.model);
    return run;
}

static void clear_run(Run *run) {
    wsc_position_free(run->position);
    wsc_model_free(run->model);
    wsc_scenario_free(run->scenario);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static double call(const Run *run, int service, const char *outcome) {
    return wsc_position_advance(run->position, run->model->stated, service,
                                wsc_service_outcome(&run->scenario->services[service], outcome));
}

static void groups_multiply_and_sums_are_scaled(void) {
    g_auto(Run) run = start();
    const WscService *ask = &run.scenario->services[ASK];
    const WscOdds *odds = run.model->stated;
    int situation = wsc_model_situation(run.model, ASK, run.position->values);
    ASSERT_NEAR(wsc_outcome_chance(run.model, odds, situation, wsc_service_outcome(ask, "b+y")),
                0.8 * 0.25 * 2 / 3, 1e-15);
    ASSERT_NEAR(wsc_outcome_chance(run.model, odds, situation, ask->error), 0.2, 1e-15);
    ASSERT_NEAR(wsc_call_price(run.model, odds, situation), 3 + 2 * 0.5, 0);
    ASSERT_NEAR(call(&run, ASK, "a+x"), 3 + 1 + 10, 0);
}

static void situations_follow_cases_and_learn_by(void) {
    g_auto(Run) run = start();
    const int32_t later[] = {0, 1, 1};
    ASSERT_NEAR(run.model->stated->cost[wsc_model_situation(run.model, ASK, later)], 4, 0);
    ASSERT_TEXT(run.model->situations[wsc_model_situation(run.model, COUNT, later)].context_key,
                "tried=yes");
    CU_ASSERT_EQUAL(run.model->situation_count, 1 + 1 + 2 + 2);
}

static void calls_run_out_and_errors_drop(void) {
    g_auto(Run) run = start();
    call(&run, PAY, "no");
    CU_ASSERT(wsc_position_allows(run.position, PAY));
    call(&run, PAY, "no");
    CU_ASSERT(!wsc_position_allows(run.position, PAY));
    call(&run, COUNT, "error");
    CU_ASSERT(!wsc_position_allows(run.position, COUNT));
    wsc_position_reset(run.position);
    call(&run, COUNT, "ok");
    CU_ASSERT_EQUAL(wsc_position_ending(run.position), WSC_GOAL);
}

static void doubt_allows_only_what_requires_it(void) {
    g_auto(Run) run = start();
    call(&run, PAY, "in_doubt");
    for (int service = PAY; service <= ASK; service++)
        CU_ASSERT_EQUAL(wsc_position_allows(run.position, service), service == LOOK_UP);
    CU_ASSERT_EQUAL(wsc_position_ending(run.position), WSC_GOING_ON);
    CU_ASSERT_EQUAL(wsc_position_stop(run.position), WSC_IN_DOUBT);

    /* tried stays set, but is only a record of the doubt. */
    call(&run, LOOK_UP, "ok");
    CU_ASSERT(wsc_position_allows(run.position, PAY));
    CU_ASSERT_EQUAL(wsc_position_stop(run.position), WSC_GAVE_UP);
    ASSERT_NEAR(wsc_model_give_up(run.model, run.position->values), 30, 0);
}

static void doubt_that_is_not_listed_ends_the_run(void) {
    g_auto(Run) run = start();
    call(&run, ASK, "in_doubt");
    CU_ASSERT_EQUAL(wsc_position_ending(run.position), WSC_IN_DOUBT);
    CU_ASSERT(!wsc_position_allows(run.position, PAY));
}

static void conditions_are_decided_by_what_is_known(void) {
    g_auto(Run) run = start();
    const WscExpr *goal = run.scenario->goal;
    CU_ASSERT_EQUAL(wsc_condition_verdict(run.model, goal, (int32_t[]){WSC_UNKNOWN, 0, 2}),
                    WSC_TRUE);
    CU_ASSERT_EQUAL(wsc_condition_verdict(run.model, goal, (int32_t[]){0, 0, WSC_UNKNOWN}),
                    WSC_UNDECIDED);
    CU_ASSERT_EQUAL(wsc_condition_verdict(run.model, goal, (int32_t[]){0, WSC_UNKNOWN, 1}),
                    WSC_FALSE);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(groups_multiply_and_sums_are_scaled),
    UNIT_TEST(situations_follow_cases_and_learn_by),
    UNIT_TEST(calls_run_out_and_errors_drop),
    UNIT_TEST(doubt_allows_only_what_requires_it),
    UNIT_TEST(doubt_that_is_not_listed_ends_the_run),
    UNIT_TEST(conditions_are_decided_by_what_is_known),
    {0},
};
