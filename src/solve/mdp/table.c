/* The first policy stops everywhere, and an action replaces another only if it is strictly better.
 * So no policy on the way can loop for ever, even at no cost. Each policy's values are solved as
 * equations, so a slow cycle is no less exact than a quick one. */
#include "solve/mdp/table.h"

#include "base/equations.h"

#include <string.h>

static const double LEAST_GAIN = 1e-13;
static const double MOST_ROUNDING = 1e-9;
enum { MAX_IDLE_ROUNDS = 8 };

typedef struct {
    double price;
    int first_action;
} State;

typedef struct {
    double cost;
    double leaving; /* the chance of anything but a step back to the same state */
    int name, first_step, step_count;
    bool exits;
} Action;

struct WscTable {
    GArray *states, *actions, *targets, *chances;
};

WscTable *wsc_table_new(void) {
    WscTable *table = g_new(WscTable, 1);
    *table = (WscTable){
        g_array_new(false, false, sizeof(State)), g_array_new(false, false, sizeof(Action)),
        g_array_new(false, false, sizeof(int)), g_array_new(false, false, sizeof(double))};
    return table;
}

void wsc_table_free(WscTable *table) {
    g_array_unref(table->states);
    g_array_unref(table->actions);
    g_array_unref(table->targets);
    g_array_unref(table->chances);
    g_free(table);
}

static Action *action_at(const WscTable *table, guint index) {
    return &g_array_index(table->actions, Action, index);
}

static const State *state_at(const WscTable *table, int index) {
    return &g_array_index(table->states, State, index);
}

void wsc_table_add_state(WscTable *table, double price_of_stopping) {
    g_array_append_vals(table->states, &(State){price_of_stopping, (int)table->actions->len}, 1);
}

void wsc_table_add_action(WscTable *table, int name, double cost) {
    g_array_append_vals(table->actions,
                        &(Action){cost, 0, name, (int)table->targets->len, 0, false}, 1);
}

void wsc_table_add_step(WscTable *table, int state, double chance) {
    if (state == (int)table->states->len - 1)
        return;
    Action *action = action_at(table, table->actions->len - 1);
    action->leaving += chance;
    action->step_count++;
    g_array_append_val(table->targets, state);
    g_array_append_val(table->chances, chance);
}

void wsc_table_add_exit(WscTable *table, double value, double chance) {
    Action *action = action_at(table, table->actions->len - 1);
    action->leaving += chance;
    action->cost += chance * value;
    action->exits = true;
}

/* Values fall as it goes, so one pass carries a gain along a whole path. Returns the largest
 * relative gain. */
static double improve(const WscTable *table, double *values, int *policy) {
    int count = (int)table->states->len;
    const int *targets = (const int *)(void *)table->targets->data;
    const double *chances = (const double *)(void *)table->chances->data;
    double gain = 0;
    for (int s = 0; s < count; s++) {
        int end = s + 1 < count ? state_at(table, s + 1)->first_action : (int)table->actions->len;
        for (int a = state_at(table, s)->first_action; a < end; a++) {
            const Action *action = action_at(table, a);
            double total = action->cost;
            for (int i = action->first_step; i < action->first_step + action->step_count; i++)
                total += chances[i] * values[targets[i]];
            if (total < values[s] * action->leaving * (1 - LEAST_GAIN)) {
                gain = MAX(gain, 1 - total / action->leaving / values[s]);
                values[s] = total / action->leaving;
                policy[s] = a;
            }
        }
    }
    return gain;
}

typedef struct {
    int *first, *targets;
    double *weights;
} Chain;

static WscGraph follow(const WscTable *table, const int *policy, Chain chain) {
    int count = (int)table->states->len, steps = 0;
    for (int s = 0; s < count; s++) {
        const Action *action = policy[s] == WSC_NONE ? NULL : action_at(table, policy[s]);
        for (int i = 0; action && i < action->step_count; i++, steps++) {
            chain.targets[steps] = g_array_index(table->targets, int, action->first_step + i);
            chain.weights[steps] =
                g_array_index(table->chances, double, action->first_step + i) / action->leaving;
        }
        chain.first[s + 1] = steps;
    }
    return (WscGraph){count, chain.first, chain.targets};
}

/* Rounding can pass a tie off as a gain, and so close a cycle that is never left. Its states get
 * their former actions back. False if there was none. */
static bool undo_traps(const WscTable *table, WscGraph graph, int *policy, const int *former) {
    g_auto(WscComponents) components = wsc_graph_components(graph);
    g_autofree bool *ends = g_new0(bool, components.count);
    for (int s = 0; s < graph.node_count; s++) {
        ends[components.of[s]] |= policy[s] == WSC_NONE || action_at(table, policy[s])->exits;
        for (int e = graph.first[s]; e < graph.first[s + 1]; e++)
            ends[components.of[s]] |= components.of[graph.targets[e]] != components.of[s];
    }
    bool found = false;
    for (int s = 0; s < graph.node_count; s++) {
        if (!ends[components.of[s]]) {
            policy[s] = former[s];
            found = true;
        }
    }
    return found;
}

static double evaluate(const WscTable *table, const int *policy, WscGraph graph,
                       const double *weights, double *values) {
    for (int s = 0; s < graph.node_count; s++) {
        const Action *action = policy[s] == WSC_NONE ? NULL : action_at(table, policy[s]);
        values[s] = action ? action->cost / action->leaving : state_at(table, s)->price;
    }
    wsc_equations_solve(graph, weights, values);
    double total = 0;
    for (int s = 0; s < graph.node_count; s++)
        total += values[s];
    return total;
}

bool wsc_table_solve(const WscTable *table, WscBudget *budget, double *values, int *names) {
    int count = (int)table->states->len;
    g_autofree int *policy = g_new(int, count);
    g_autofree int *former = g_new(int, count);
    g_autofree int *first = g_new0(int, count + 1);
    g_autofree int *targets = g_new(int, table->targets->len + 1);
    g_autofree double *weights = g_new(double, table->targets->len + 1);
    Chain chain = {first, targets, weights};
    for (int s = 0; s < count; s++) {
        policy[s] = WSC_NONE;
        values[s] = state_at(table, s)->price;
    }
    bool settled = false;
    double total = G_MAXDOUBLE, gain = 0;
    for (int idle_rounds = 0; !settled;) {
        memcpy(former, policy, count * sizeof *policy);
        gain = improve(table, values, policy);
        improve(table, values, policy);
        while (undo_traps(table, follow(table, policy, chain), policy, former))
            continue;
        double before = total;
        total = evaluate(table, policy, (WscGraph){count, first, targets}, weights, values);
        /* Rounding could also make tied actions take turns for ever. */
        idle_rounds += total >= before;
        settled =
            memcmp(former, policy, count * sizeof *policy) == 0 || idle_rounds > MAX_IDLE_ROUNDS;
        if (!wsc_budget_spend(budget, 10 + 2 * count + table->targets->len / 8))
            break;
    }
    for (int s = 0; s < count; s++)
        names[s] = policy[s] == WSC_NONE ? WSC_NONE : action_at(table, policy[s])->name;
    return settled && gain < MOST_ROUNDING;
}
