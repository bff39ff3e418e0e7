/* The planner for hidden state against the whole tree of beliefs, on random small scenarios. */
#include "solve/belief_planner.h"

#include "../support/model.h"
#include "../support/unit.h"
#include "base/clock.h"
#include "base/random.h"
#include "model/alternatives.h"
#include "model/belief.h"
#include "plan/evaluate.h"
#include "solve/belief_alternatives.h"

#include <math.h>
#include <stdio.h>

#define PRECISION 1e-3
#define ROUNDING 1e-9

enum { SCENARIOS = 150, MOST_OUTCOMES = 8, MOST_TREE_DEPTH = 5, WALK_DEPTH = 5 };

typedef struct {
    WscRandom random;
    GString *text;
    int hidden_count;
    bool endless; /* some service may be called without limit */
} Author;

static int below(Author *author, int count) {
    return (int)wsc_random_below(&author->random, count);
}

#define WRITE(author, ...) g_string_append_printf((author)->text, __VA_ARGS__)

/* Sometimes 0 or 1, so that some outcomes are impossible in some states. */
static double any_chance(Author *author) {
    int tenths = below(author, 13) - 1;
    return CLAMP(tenths, 0, 10) / 10.0;
}

static void write_cases(Author *author, int variable, double scale) {
    double first = scale * any_chance(author), second = scale * any_chance(author);
    WRITE(author, "{h%d == a: %g, else: %g}", variable, first, second);
}

static void write_sets(Author *author, int variable) {
    WRITE(author, "set: {");
    if (below(author, 3) == 0)
        WRITE(author, "step: step + 1, ");
    if (below(author, 4) == 0) {
        double chance = any_chance(author);
        WRITE(author, "h%d: {a: {h%d == b: %g, else: 1}, b: {h%d == b: %g, else: 0}}", variable,
              variable, chance, variable, 1 - chance);
    } else if (below(author, 8) == 0) {
        WRITE(author, "h%d: b", below(author, author->hidden_count));
    }
    WRITE(author, "}");
}

static void write_service(Author *author, int number) {
    int variable = below(author, author->hidden_count);
    bool doubtful = below(author, 6) == 0;
    WRITE(author, "  s%d:\n    request: {url: 'http://127.0.0.1/', method: %s}\n", number,
          doubtful ? "POST" : "GET");
    WRITE(author, "    cost: %d\n", below(author, 5));
    if (author->endless && below(author, 2))
        WRITE(author, "    calls: unlimited\n");
    else
        WRITE(author, "    calls: %d\n", 1 + below(author, 2));
    if (below(author, 4) == 0)
        WRITE(author, "    when: step == %d\n", below(author, 2));
    if (below(author, 3) == 0)
        WRITE(author, "    availability: {h%d == a: 0.9, else: %g}\n", variable,
              any_chance(author));
    WRITE(author, "    outcomes:\n      hit: {match: body.hit, p: ");
    write_cases(author, variable, 1);
    WRITE(author, ", ");
    write_sets(author, variable);
    WRITE(author, "}\n      miss: {cost: %d, ", 3 * below(author, 2));
    write_sets(author, variable);
    WRITE(author, "}\n");
    if (below(author, 4) == 0)
        WRITE(author, "      error: {again: true}\n");
    if (doubtful)
        WRITE(author, "      in_doubt: {set: {unsure: yes}}\n");
}

static char *random_scenario(uint64_t seed, bool endless) {
    Author writing = {wsc_random_seeded(seed), g_string_new(NULL), 0, endless}, *author = &writing;
    author->hidden_count = 1 + below(author, 2);
    WRITE(author, "variables: {step: 0..2, unsure: [no, yes]}\ngoal: step == 2\nhidden:\n");
    for (int v = 0; v < author->hidden_count; v++) {
        double chance = 0.8 * any_chance(author);
        WRITE(author, "  h%d: {a: %g, b: %g, c: 0.2}\n", v, chance, 0.8 - chance);
    }
    WRITE(author,
          below(author, 3) ? "give_up: 40\n" : "give_up: {h0 == c: 90, step == 1: 20, else: 30}\n");
    if (!endless)
        WRITE(author, "horizon: %d\n", 3 + below(author, MOST_TREE_DEPTH - 2));
    WRITE(author, "services:\n  clear: {when: unsure, cost: 1, set: {unsure: no}}\n");
    for (int v = 0; v < author->hidden_count; v++)
        WRITE(author, "  bet%d: {cost: {h%d == %s: 1, else: 60}, set: {step: 2}}\n", v, v,
              below(author, 2) ? "a" : "b");
    for (int s = 0, count = 2 + below(author, 2); s < count; s++)
        write_service(author, s);
    return g_string_free(author->text, false);
}

typedef struct {
    double low, high;
} Range;

/* Where the tree is cut off, the rest costs at least nothing and at most giving up. */
static Range belief_tree(const WscPosition *position, int depth) {
    const WscModel *model = position->model;
    if (wsc_position_ending(position) == WSC_GOAL)
        return (Range){0, 0};
    double give_up = wsc_belief_give_up(position->belief, position->values);
    Range best = {give_up, give_up};
    for (int s = 0; s < model->scenario->service_count; s++) {
        if (!wsc_position_allows(position, s))
            continue;
        if (depth == 0)
            return (Range){0, give_up};
        double chances[MOST_OUTCOMES];
        double cost =
            wsc_belief_chances(position->belief, model->stated, position->values, s, chances);
        Range sum = {cost, cost};
        for (int o = 0; o < model->scenario->services[s].outcome_count; o++) {
            if (chances[o] <= 0)
                continue;
            g_autoptr(WscPosition) next = wsc_position_copy(position);
            wsc_position_advance(next, model->stated, s, o);
            Range rest = belief_tree(next, depth - 1);
            sum = (Range){sum.low + chances[o] * rest.low, sum.high + chances[o] * rest.high};
        }
        best = (Range){MIN(best.low, sum.low), MIN(best.high, sum.high)};
    }
    return best;
}

/* Follows every edge, the impossible ones too. */
static bool obeys_rules(const WscPlan *plan, int node, const WscPosition *position, int depth) {
    int service = plan->nodes[node].service;
    if (service == WSC_NONE)
        return plan->nodes[node].ending == wsc_position_stop(position);
    bool obeys = wsc_position_allows(position, service);
    for (int o = 0; obeys && depth > 0 && o < wsc_plan_degree(plan, node); o++) {
        g_autoptr(WscPosition) next = wsc_position_copy(position);
        wsc_position_advance(next, position->model->stated, service, o);
        obeys = obeys_rules(plan, wsc_plan_next(plan, node, o), next, depth - 1);
    }
    return obeys;
}

static void check_solution(const WscPosition *position, WscSolution solution, const char *text) {
    g_autoptr(WscPlan) plan = solution.plan;
    Range tree = belief_tree(position, MOST_TREE_DEPTH);
    double cost = wsc_plan_evaluate(plan, position, position->model->stated).expected_cost;
    bool sound = solution.lower_bound <= tree.high + ROUNDING && cost >= tree.low - ROUNDING &&
                 fabs(cost - solution.expected_cost) <= ROUNDING * (1 + cost) &&
                 (!solution.optimal || cost * (1 - PRECISION) <= tree.high + ROUNDING) &&
                 obeys_rules(plan, 0, position, WALK_DEPTH);
    if (!sound)
        printf("\n%sbounds %.9g to %.9g, evaluated %.9g; the tree gives %.9g to %.9g\n", text,
               solution.lower_bound, solution.expected_cost, cost, tree.low, tree.high);
    CU_ASSERT(sound);
}

/* Only memory limits the search, so that the load of the machine does not matter. */
static const WscSolveSettings SETTINGS = {
    .precision = PRECISION, .time_limit = 1e6, .memory_limit = 1 << 20};

/* Returns whether the plan was proved optimal. */
static bool check_position(const WscPosition *position, const char *text) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscSolution solution;
    REQUIRE(wsc_solve_beliefs(position->model->stated, position, &SETTINGS, &solution, diags));
    check_solution(position, solution, text);
    return solution.optimal;
}

/* From the start, and from after a call with any outcome. Returns how many plans were not proved.
 */
static int check_scenarios(bool endless) {
    int unproved = 0;
    for (int seed = 0; seed < SCENARIOS; seed++) {
        g_autofree char *text = random_scenario(seed, endless);
        g_auto(UnitModel) loaded = unit_model(text);
        g_autoptr(WscPosition) position = wsc_position_new(loaded.model);
        unproved += !check_position(position, text);
        int last = loaded.scenario->service_count - 1;
        wsc_position_advance(position, loaded.model->stated, last,
                             seed % loaded.scenario->services[last].outcome_count);
        unproved += !check_position(position, text);
    }
    return unproved;
}

/* Two suppliers that can be checked, and a plain one: five calls at most. */
static char *random_suppliers(uint64_t seed) {
    Author writing = {wsc_random_seeded(seed), g_string_new(NULL), 2, false}, *author = &writing;
    WRITE(author, "variables: {done: [no, yes]}\ngoal: done\ngive_up: 60\n"
                  "hidden: {h0: {a: 0.3, b: 0.7}, h1: {a: 0.6, b: 0.4}}\n"
                  "defaults: {request: {url: 'http://127.0.0.1/'}}\nservices:\n");
    for (int s = 0; s < 5; s++) {
        WRITE(author, "  s%d: {cost: %d, outcomes: {hit: {match: body.hit, p: ", s,
              below(author, 6));
        if (s < 4)
            write_cases(author, s / 2, 1);
        else
            WRITE(author, "%g", any_chance(author));
        if (s % 2 == 0)
            WRITE(author, ", set: {done: yes}}, miss: {cost: %d}}}\n", below(author, 40));
        else
            WRITE(author, "}, miss: {}}}\n");
    }
    return g_string_free(author->text, false);
}

static void alternatives_planned_apart_bracket_the_belief_tree(void) {
    for (int seed = 0; seed < SCENARIOS; seed++) {
        g_autofree char *text = random_suppliers(seed);
        g_auto(UnitModel) loaded = unit_model(text);
        g_autoptr(WscPosition) start = wsc_position_new(loaded.model);
        g_autoptr(GPtrArray) alternatives = wsc_alternatives(start);
        CU_ASSERT_EQUAL(alternatives->len, 3);
        g_autoptr(WscDiags) diags = wsc_diags_new();
        WscBeliefTask task = {loaded.model->stated, start, SETTINGS, wsc_clock(), INFINITY, diags};
        WscSolution solution = {0};
        REQUIRE(wsc_solve_alternatives(&task, alternatives, 1 + seed % 2, &solution));
        CU_ASSERT(solution.lower_bound >= 0.9 * solution.expected_cost);
        check_solution(start, solution, text);
    }
}

static void finite_scenarios_meet_the_belief_tree(void) {
    CU_ASSERT_EQUAL(check_scenarios(false), 0);
}

/* Free calls that never stop teaching can keep a bound from closing. */
static void endless_scenarios_stay_within_the_belief_tree(void) {
    CU_ASSERT(check_scenarios(true) <= SCENARIOS / 30);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(finite_scenarios_meet_the_belief_tree),
    UNIT_TEST(endless_scenarios_stay_within_the_belief_tree),
    UNIT_TEST(alternatives_planned_apart_bracket_the_belief_tree),
    {0},
};
