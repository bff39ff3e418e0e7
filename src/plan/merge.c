/* Nodes that behave alike are merged, as when an automaton is made minimal. Each class of nodes
 * has a number, and a node's signature is its call or ending with the classes that it leads to. */
#include "plan/plan.h"

#include "base/interner.h"

#include <string.h>

/* Telling the nodes of a long ring apart takes a round for each. Past this much work they are all
 * kept, which is always right. */
enum { MAX_SIGNATURES = 1 << 21 };

typedef struct {
    const WscPlan *plan;
    int *classes;
    int *signature;
} Merger;

/* With loops_alike, edges back to the node itself match those of any other node. */
static int intern_node(const Merger *merger, WscInterner *signatures, int node, bool loops_alike) {
    const WscPlan *plan = merger->plan;
    int length = 0;
    merger->signature[length++] = plan->nodes[node].service;
    merger->signature[length++] = (int)plan->nodes[node].ending;
    for (int o = 0; o < wsc_plan_degree(plan, node); o++) {
        int next = wsc_plan_next(plan, node, o);
        merger->signature[length++] = loops_alike && next == node ? -1 : merger->classes[next];
    }
    return wsc_intern(signatures, merger->signature, length * sizeof(int));
}

/* Without cycles, one pass from the endings backwards does it. */
static void classify_in_order(const Merger *merger, const int *order) {
    g_autoptr(WscInterner) signatures = wsc_interner_new();
    for (int i = 0; i < merger->plan->node_count; i++)
        merger->classes[order[i]] = intern_node(merger, signatures, order[i], true);
}

/* Moore's algorithm: classes are split until none splits any more. */
static bool classify_by_splitting(const Merger *merger) {
    int count = merger->plan->node_count;
    g_autoptr(WscInterner) signatures = wsc_interner_new();
    g_autofree int *finer = g_new(int, count);
    for (int before = 0, work = 0; work < MAX_SIGNATURES; work += count) {
        for (int node = 0; node < count; node++)
            finer[node] = intern_node(merger, signatures, node, false);
        memcpy(merger->classes, finer, count * sizeof *finer);
        if (wsc_interner_count(signatures) == before)
            return true;
        before = wsc_interner_count(signatures);
        wsc_interner_clear(signatures);
    }
    return false;
}

static void classify(const WscPlan *plan, int *classes) {
    int widest = 0;
    for (int node = 0; node < plan->node_count; node++)
        widest = MAX(widest, wsc_plan_degree(plan, node));
    g_autofree int *signature = g_new(int, widest + 2);
    Merger merger = {plan, classes, signature};
    g_auto(WscComponents) components = wsc_plan_components(plan);
    if (components.count == plan->node_count)
        classify_in_order(&merger, components.nodes);
    else if (!classify_by_splitting(&merger))
        for (int node = 0; node < plan->node_count; node++)
            classes[node] = node;
}

WscPlan *wsc_plan_merged(const WscPlan *plan, int start) {
    g_autofree int *classes = g_new0(int, plan->node_count);
    classify(plan, classes);

    WscPlan *merged = wsc_plan_new(plan->scenario);
    g_autofree int *numbers = g_new0(int, plan->node_count); /* of each class, + 1 */
    g_autofree int *originals = g_new(int, plan->node_count);
    originals[wsc_plan_add_ending(merged, plan->nodes[start].ending)] = start;
    numbers[classes[start]] = 1;
    for (int node = 0; node < merged->node_count; node++) {
        int original = originals[node];
        if (plan->nodes[original].service != WSC_NONE)
            wsc_plan_open_call(merged, node, plan->nodes[original].service);
        for (int o = 0; o < wsc_plan_degree(plan, original); o++) {
            int next = wsc_plan_next(plan, original, o);
            if (!numbers[classes[next]]) {
                originals[wsc_plan_add_ending(merged, plan->nodes[next].ending)] = next;
                numbers[classes[next]] = merged->node_count;
            }
            wsc_plan_link(merged, node, o, numbers[classes[next]] - 1);
        }
    }
    return merged;
}
