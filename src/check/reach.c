/* What no run can get to. Three analyses each find all that might be reached, with fewer false
 * hopes than the one before; what any of them rules out is out. Every outcome counts, also at
 * probability 0, and a condition on inputs may go either way. */
#include "check/parts.h"

#include "base/interner.h"
#include "model/condition.h"

#include <string.h>

/* Conditions judged and words copied. */
enum { WORK_LIMIT = 4 * 1000 * 1000, WORK_PER_SERVICE = 200 };

typedef enum { REACHABLE, NEVER_HOLDS, NO_PATH, PAST_HORIZON, TOO_FEW_CALLS } Obstacle;

typedef struct {
    const WscScenario *scenario;
    WscModel bare; /* enough to judge what reads no input */
    /* For each service, and then the goal. */
    Obstacle *obstacles;
    bool *reached;
    int unreached;
    long work_left;

    /* The first analysis: the values that each variable may ever have, or NULL for all. */
    GHashTable **possible;
} Reach;

static const WscExpr *condition_of(const Reach *reach, int target) {
    const WscScenario *scenario = reach->scenario;
    return target < scenario->service_count ? scenario->services[target].when : scenario->goal;
}

static bool is_possible(const Reach *reach, int variable, int value) {
    GHashTable *possible = reach->possible[variable];
    return !possible || g_hash_table_contains(possible, GINT_TO_POINTER(value));
}

/* A variable that is unknown in values may have any of its possible ones. */
static bool may_be(Reach *reach, const WscExpr *expr, bool truth, const int32_t *values) {
    reach->work_left--;
    if (!expr)
        return truth;
    if (expr->kind == WSC_EXPR_IS && values[expr->variable] == WSC_UNKNOWN)
        return !truth || is_possible(reach, expr->variable, expr->index);
    if (expr->kind == WSC_EXPR_IS)
        return (values[expr->variable] == expr->index) == truth;
    if (expr->kind == WSC_EXPR_NOT)
        return may_be(reach, expr->operands[0], !truth, values);
    if (expr->kind == WSC_EXPR_AND || expr->kind == WSC_EXPR_OR) {
        bool needs_all = (expr->kind == WSC_EXPR_AND) == truth;
        for (int i = 0; i < expr->operand_count; i++)
            if (may_be(reach, expr->operands[i], truth, values) != needs_all)
                return !needs_all;
        return needs_all;
    }
    reach->work_left -= expr->operand_count ? expr->operands[0]->operand_count : 0;
    return wsc_expr_reads(expr, "input") ||
           wsc_condition_verdict(&reach->bare, expr, values) != (truth ? WSC_FALSE : WSC_TRUE);
}

static void begin(Reach *reach) {
    int count = reach->scenario->service_count + 1;
    reach->work_left = WORK_LIMIT + (long)WORK_PER_SERVICE * count;
    reach->unreached = 0;
    for (int target = 0; target < count; target++) {
        reach->reached[target] = reach->obstacles[target] != REACHABLE;
        reach->unreached += !reach->reached[target];
    }
}

static void arrive(Reach *reach, int target) {
    reach->unreached -= !reach->reached[target];
    reach->reached[target] = true;
}

static void rule_out_the_rest(Reach *reach, Obstacle obstacle) {
    for (int target = 0; target <= reach->scenario->service_count; target++)
        if (!reach->reached[target])
            reach->obstacles[target] = obstacle;
}

static void widen(Reach *reach, const WscService *service, int32_t *values) {
    for (int o = 0; o < service->outcome_count; o++) {
        for (int i = 0; i < service->outcomes[o].set_count; i++) {
            const WscAssignment *set = &service->outcomes[o].sets[i];
            GHashTable **possible = &reach->possible[set->variable];
            if (set->expr || set->distribution)
                g_clear_pointer(possible, g_hash_table_unref);
            else if (*possible)
                g_hash_table_add(*possible, GINT_TO_POINTER(set->value));
            if (!*possible || set->value != 0)
                values[set->variable] = WSC_UNKNOWN;
        }
    }
}

/* As if a variable kept every value that it ever had. */
static void accumulate_values(Reach *reach) {
    const WscScenario *scenario = reach->scenario;
    g_autofree int32_t *values = g_new0(int32_t, scenario->variable_count + 1);
    begin(reach);
    for (int before = -1; before != reach->unreached;) {
        if (reach->work_left < 0)
            return;
        before = reach->unreached;
        for (int target = 0; target <= scenario->service_count; target++) {
            if (reach->reached[target] || !may_be(reach, condition_of(reach, target), true, values))
                continue;
            arrive(reach, target);
            if (target < scenario->service_count)
                widen(reach, &scenario->services[target], values);
        }
    }
    rule_out_the_rest(reach, NEVER_HOLDS);
}

typedef struct {
    WscInterner *states; /* the values, and then the calls of each service if those are counted */
    size_t size;
    int32_t *state, *next;
    bool counts_calls;
} Walk;

/* False if a new value depends on an input. */
static bool follow(Reach *reach, Walk *walk, int number, const WscOutcome *outcome) {
    const WscScenario *scenario = reach->scenario;
    for (int i = 0; i < outcome->set_count; i++)
        if (wsc_expr_reads(outcome->sets[i].expr, "input"))
            return false;
    reach->work_left -= 4 + (long)(walk->size / sizeof(int32_t));
    memcpy(walk->next, walk->state, walk->size);
    wsc_model_apply(&reach->bare, outcome, walk->state, walk->next);
    if (memcmp(walk->next, walk->state, walk->size) == 0)
        return true;
    if (walk->counts_calls && scenario->services[number].calls != WSC_UNLIMITED)
        walk->next[scenario->variable_count + number]++;
    wsc_intern(walk->states, walk->next, walk->size);
    return true;
}

static bool expand(Reach *reach, Walk *walk) {
    const WscScenario *scenario = reach->scenario;
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        bool is_used_up = walk->counts_calls && service->calls > 0 &&
                          walk->state[scenario->variable_count + s] == service->calls;
        if (is_used_up || !may_be(reach, service->when, true, walk->state))
            continue;
        arrive(reach, s);
        for (int o = 0; o < service->outcome_count && service->calls != 0; o++)
            if (service->outcomes[o].set_count && !follow(reach, walk, s, &service->outcomes[o]))
                return false;
        if (reach->work_left < 0)
            return false;
    }
    return true;
}

/* Breadth first through the states, so that the horizon is a depth. False if it gave up. */
static bool walk_states(Reach *reach, bool counts_calls) {
    const WscScenario *scenario = reach->scenario;
    size_t length = scenario->variable_count + (counts_calls ? scenario->service_count : 0) + 1;
    g_autoptr(WscInterner) states = wsc_interner_new();
    g_autofree int32_t *state = g_new0(int32_t, length);
    g_autofree int32_t *next = g_new0(int32_t, length);
    Walk walk = {states, length * sizeof *state, state, next, counts_calls};
    begin(reach);
    wsc_intern(states, state, walk.size);
    bool met_horizon = false;
    for (int at = 0, depth = 0, level_end = 1; at < wsc_interner_count(states); at++) {
        if (reach->unreached == 0)
            return true;
        if (at == level_end) {
            depth++;
            level_end = wsc_interner_count(states);
        }
        memcpy(state, wsc_interner_key(states, at), walk.size);
        if (may_be(reach, scenario->goal, true, state))
            arrive(reach, scenario->service_count);
        if (!may_be(reach, scenario->goal, false, state))
            continue;
        met_horizon |= depth == scenario->horizon;
        if (depth != scenario->horizon && !expand(reach, &walk))
            return false;
    }
    Obstacle obstacle = counts_calls ? TOO_FEW_CALLS : NO_PATH;
    rule_out_the_rest(reach, met_horizon && !counts_calls ? PAST_HORIZON : obstacle);
    return true;
}

typedef struct {
    const Reach *reach;
    const WscExpr *found;
} Culprit;

static bool find_impossible_value(const WscExpr *expr, void *data) {
    Culprit *culprit = data;
    if (!culprit->found && expr->kind == WSC_EXPR_IS &&
        !is_possible(culprit->reach, expr->variable, expr->index))
        culprit->found = expr;
    return expr->kind != WSC_EXPR_NOT;
}

static void explain(const Reach *reach, int target, WscDiags *diags) {
    const WscScenario *scenario = reach->scenario;
    Obstacle obstacle = reach->obstacles[target];
    Culprit culprit = {reach, NULL};
    wsc_expr_walk(condition_of(reach, target), find_impossible_value, &culprit);
    if (obstacle == NEVER_HOLDS && culprit.found) {
        const WscVariable *variable = &scenario->variables[culprit.found->variable];
        g_autoptr(json_object) value = wsc_variable_json(variable, culprit.found->index);
        wsc_hint(diags, "no service that can be called sets %s to %s", variable->name,
                 wsc_json_plain_text(value));
    } else if (obstacle == PAST_HORIZON) {
        wsc_hint(diags, "no run gets there within horizon: %d", scenario->horizon);
    } else if (obstacle == TOO_FEW_CALLS) {
        wsc_hint(diags, "that would take more calls than are allowed; `calls` is 1 by default");
    } else {
        wsc_hint(diags, "the condition holds in no state that a run can get to%s",
                 target < scenario->service_count ? " before its goal" : "");
    }
}

static void report(const Reach *reach, WscDiags *diags) {
    const WscScenario *scenario = reach->scenario;
    if (reach->obstacles[scenario->service_count] != REACHABLE) {
        wsc_error(diags, scenario->goal->place, "the goal is unreachable");
        explain(reach, scenario->service_count, diags);
    }
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        if (reach->obstacles[s] == REACHABLE || service->calls == 0)
            continue;
        wsc_error(diags, service->when ? service->when->place : service->place,
                  "%s can never be called", service->name);
        explain(reach, s, diags);
    }
}

void wsc_check_reach(const WscScenario *scenario, WscDiags *diags) {
    g_autofree Obstacle *obstacles = g_new0(Obstacle, scenario->service_count + 1);
    g_autofree bool *reached = g_new0(bool, scenario->service_count + 1);
    g_autofree int32_t *start = g_new0(int32_t, scenario->variable_count + 1);
    g_autofree GHashTable **possible = g_new(GHashTable *, scenario->variable_count + 1);
    Reach reach = {.scenario = scenario,
                   .bare = {.scenario = scenario},
                   .obstacles = obstacles,
                   .reached = reached,
                   .possible = possible};
    for (int v = 0; v < scenario->variable_count; v++) {
        possible[v] = g_hash_table_new(NULL, NULL);
        g_hash_table_add(possible[v], GINT_TO_POINTER(0));
    }
    if (!may_be(&reach, scenario->goal, false, start)) {
        wsc_error(diags, scenario->goal->place,
                  "the goal holds from the start, so services can never be called");
        wsc_hint(diags, "a variable starts at its first value: [no, yes]");
    } else {
        accumulate_values(&reach);
        if (walk_states(&reach, false))
            walk_states(&reach, true);
        report(&reach, diags);
    }
    for (int v = 0; v < scenario->variable_count; v++)
        g_clear_pointer(&possible[v], g_hash_table_unref);
}
