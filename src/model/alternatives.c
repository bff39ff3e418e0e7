#include "model/alternatives.h"

#include "base/partition.h"
#include "model/hidden.h"

static void mark_variable(int variable, void *marks) {
    ((bool *)marks)[variable] = true;
}

static void note_any(int variable, void *any) {
    (void)variable;
    *(bool *)any = true;
}

/* Marks the variables that the outcome can change while the run goes on. False if it changes what
 * the goal reads, but might not reach it. */
static bool mark_changes(const WscPosition *from, const WscOutcome *outcome, const bool *in_goal,
                         bool *changes) {
    const WscScenario *scenario = from->model->scenario;
    bool touches_goal = false;
    for (const WscAssignment *set = outcome->sets; set < outcome->sets + outcome->set_count;
         set++) {
        if (in_goal[set->variable] && set->expr)
            return false;
        touches_goal |= in_goal[set->variable];
    }
    if (!touches_goal) {
        for (int i = 0; i < outcome->set_count; i++)
            changes[outcome->sets[i].variable] = true;
        return true;
    }
    g_autofree int32_t *after = g_memdup2(from->values, scenario->variable_count * sizeof *after);
    wsc_model_apply(from->model, outcome, from->values, after);
    return wsc_condition_holds(from->model, scenario->goal, after);
}

/* A horizon, a doubt and a price of giving up that varies each tie all services together. */
static bool find_shared(const WscPosition *from, bool *shared) {
    const WscScenario *scenario = from->model->scenario;
    bool varies = false;
    wsc_amount_variables(&scenario->give_up, note_any, &varies);
    if (varies || wsc_model_give_up(from->model, from->values) == 0 ||
        from->calls_left != WSC_UNLIMITED || from->model->doubt_count > 0 ||
        wsc_position_ending(from) != WSC_GOING_ON)
        return false;
    g_autofree bool *in_goal = g_new0(bool, scenario->variable_count);
    wsc_expr_variables(scenario->goal, mark_variable, in_goal);
    for (int s = 0; s < scenario->service_count; s++)
        for (int o = 0; o < scenario->services[s].outcome_count; o++)
            if (!mark_changes(from, &scenario->services[s].outcomes[o], in_goal, shared))
                return false;
    for (int v = scenario->visible_count; v < scenario->variable_count; v++)
        shared[v] = true;
    return true;
}

/* The partition has the services, and then the variables. */
typedef struct {
    int *leaders;
    const bool *shared;
    int service, service_count;
} Tie;

static void tie_variable(int variable, void *data) {
    const Tie *tie = data;
    if (tie->shared[variable])
        wsc_partition_join(tie->leaders, tie->service, tie->service_count + variable);
}

GPtrArray *wsc_alternatives(const WscPosition *from) {
    const WscScenario *scenario = from->model->scenario;
    int count = scenario->service_count;
    g_autofree bool *shared = g_new0(bool, scenario->variable_count);
    g_autofree int *leaders = wsc_partition_new(count + scenario->variable_count);
    bool falls_apart = find_shared(from, shared);
    for (int s = 0; s < count; s++) {
        Tie tie = {leaders, shared, s, count};
        wsc_service_variables(scenario, &scenario->services[s], tie_variable, &tie);
        wsc_expr_variables(scenario->services[s].when, tie_variable, &tie);
        if (!falls_apart)
            wsc_partition_join(leaders, 0, s);
    }
    GPtrArray *alternatives = g_ptr_array_new_with_free_func(g_free);
    for (int first = 0; first < count; first++) {
        if (wsc_partition_leader(leaders, first) != first)
            continue;
        bool *holds = g_new(bool, count);
        for (int s = 0; s < count; s++)
            holds[s] = wsc_partition_leader(leaders, s) == first;
        g_ptr_array_add(alternatives, holds);
    }
    return alternatives;
}
