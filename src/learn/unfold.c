#include "learn/unfold.h"

#include "base/random.h"

/* A call whose edges are still to be linked. */
typedef struct {
    WscPosition *position;
    WscChoice choice;
    int node;
} Pending;

typedef struct {
    const WscRule *rule;
    WscPlan *result;
    GHashTable *nodes;   /* by position, and the node that the rule came with */
    GHashTable *offsets; /* of each plan that has been copied into the result */
    GArray *pending;
} Unfolding;

static void release_plan(void *plan) {
    wsc_plan_unref(plan);
}

static void clear_pending(void *pending) {
    wsc_position_free(((Pending *)pending)->position);
}

/* Returns where the plan's nodes start in the result. */
static int copy_plan(Unfolding *unfolding, WscPlan *plan) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(unfolding->offsets, plan, NULL, &known))
        return GPOINTER_TO_INT(known);
    WscPlan *result = unfolding->result;
    int offset = result->node_count;
    for (int node = 0; node < plan->node_count; node++) {
        int service = plan->nodes[node].service;
        if (service == WSC_NONE) {
            wsc_plan_add_ending(result, plan->nodes[node].ending);
            continue;
        }
        wsc_plan_add_call(result, service);
        for (int outcome = 0; outcome < plan->scenario->services[service].outcome_count; outcome++)
            wsc_plan_link(result, offset + node, outcome,
                          offset + wsc_plan_next(plan, node, outcome));
    }
    g_hash_table_insert(unfolding->offsets, wsc_plan_ref(plan), GINT_TO_POINTER(offset));
    return offset;
}

/* The result's node for a position, or WSC_NONE on failure. */
static int visit(Unfolding *unfolding, const WscPosition *position, WscChoice choice) {
    const WscRule *rule = unfolding->rule;
    uint64_t key = rule->key(position, rule->data) + wsc_mix((uint64_t)choice.node);
    void *known = NULL;
    if (g_hash_table_lookup_extended(unfolding->nodes, &key, NULL, &known))
        return GPOINTER_TO_INT(known);
    if ((int)g_hash_table_size(unfolding->nodes) >= rule->most_positions ||
        !rule->choose(position, &choice, rule->data))
        return WSC_NONE;

    int node = 0;
    if (choice.service != WSC_NONE) {
        node = wsc_plan_add_call(unfolding->result, choice.service);
        Pending pending = {wsc_position_copy(position), choice, node};
        g_array_append_val(unfolding->pending, pending);
    } else if (choice.plan) {
        node = copy_plan(unfolding, choice.plan) + choice.node;
    } else {
        node = wsc_plan_add_ending(unfolding->result, wsc_position_stop(position));
    }
    g_hash_table_insert(unfolding->nodes, g_memdup2(&key, sizeof key), GINT_TO_POINTER(node));
    return node;
}

static bool link_outcomes(Unfolding *unfolding, Pending call, const WscOdds *odds) {
    WscPlan *followed = call.choice.plan;
    const WscService *service = &unfolding->result->scenario->services[call.choice.service];
    for (int outcome = 0; outcome < service->outcome_count; outcome++) {
        g_autoptr(WscPosition) after = wsc_position_copy(call.position);
        wsc_position_advance(after, odds, call.choice.service, outcome);
        int reached = followed ? wsc_plan_next(followed, call.choice.node, outcome) : 0;
        int next = visit(unfolding, after, (WscChoice){WSC_NONE, followed, reached});
        if (next == WSC_NONE)
            return false;
        wsc_plan_link(unfolding->result, call.node, outcome, next);
    }
    return true;
}

WscPlan *wsc_unfold(const WscRule *rule, WscPlan *plan, const WscModel *model,
                    const WscOdds *odds) {
    g_autoptr(WscPlan) result = wsc_plan_new(model->scenario);
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) offsets = g_hash_table_new_full(NULL, NULL, release_plan, NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));
    g_array_set_clear_func(pending, clear_pending);
    Unfolding unfolding = {rule, result, nodes, offsets, pending};

    g_autoptr(WscPosition) position = wsc_position_new(model);
    int start = visit(&unfolding, position, (WscChoice){WSC_NONE, plan, 0});
    for (guint i = 0; i < pending->len; i++) {
        if (!link_outcomes(&unfolding, g_array_index(pending, Pending, i), odds))
            return NULL;
    }
    return start == WSC_NONE ? NULL : wsc_plan_merged(result, start);
}
