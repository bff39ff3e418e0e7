#include "solve/belief_sketch.h"

#include <math.h>
#include <string.h>

/* A continuation within this share of the best is sensible. */
#define SENSIBLE 0.05
#define ROUNDING 1e-10

enum {
    MOST_NODES = 20000,
    MOST_NODE_STATES = 1 << 20, /* evaluating a plan takes time in proportion */
    FEWEST_NODES = 300,
    MOST_CANDIDATES = 256,
    EDGE_WORK = 3 * 1000 * 1000,
    PARTIAL_WORK = 3 * 1000 * 1000,
    LEAST_WORK = 20 * 1000 * 1000,
    MOST_WORK = 200 * 1000 * 1000,
};

/* A node of the plan, and the call by which it was first reached. */
typedef struct Node Node;
struct Node {
    int number, policy;
    Node *parent;
    int ancestor_of; /* the last edge that it was found to lie before */
};

typedef struct {
    int surprises; /* impossible outcomes on the way */
    double chance;
    int order;
    Node *from; /* NULL at the start */
    int outcome, block;
    int policy; /* the one that from's policy goes on with, or WSC_NONE */
    double *belief;
} Edge;

struct WscSketch {
    WscScenarioPomdp *source;
    WscPointSearch *search;
    WscSketchStyle style;
    WscPlan *plan;
    WscArena *arena;
    GSequence *edges;
    GHashTable *by_policy, *by_block;
    int size, start, edge_count, most_nodes;
    int endings[WSC_IN_DOUBT + 1];
    size_t most_work;
};

static int compare_edges(const void *one, const void *other, void *unused) {
    (void)unused;
    const Edge *a = one, *b = other;
    if (a->surprises != b->surprises)
        return a->surprises - b->surprises;
    if (a->chance != b->chance)
        return a->chance > b->chance ? -1 : 1;
    return a->order - b->order;
}

static Edge *new_edge(WscSketch *sketch, Edge head) {
    Edge *edge = g_malloc(sizeof *edge + sketch->size * sizeof(double));
    *edge = head;
    edge->belief = (double *)(edge + 1);
    edge->order = ++sketch->edge_count;
    return edge;
}

static const WscPolicy *policy_of(const WscSketch *sketch, int policy) {
    return wsc_ceiling_policy(&sketch->search->ceiling, policy);
}

static double cost_at(const WscSketch *sketch, int policy, const Edge *edge) {
    return wsc_bench_dot(&sketch->search->ceiling.bench, edge->belief,
                         policy_of(sketch, policy)->costs, sketch->size);
}

static bool gives_up(const WscSketch *sketch, int policy) {
    return policy_of(sketch, policy)->move <= 0;
}

static void add_edges(WscSketch *sketch, Node *node, const WscBlockMove *move,
                      const Edge *arrival) {
    const WscPomdp *pomdp = sketch->search->pomdp;
    int t = 0;
    for (int o = 0; o < wsc_plan_degree(sketch->plan, node->number); o++) {
        bool possible = t < move->turn_count && move->turns[t].observation == o;
        int block = possible
                        ? move->turns[t].block
                        : wsc_scenario_pomdp_next(sketch->source, arrival->block, move->action, o);
        wsc_plan_link(sketch->plan, node->number, o,
                      sketch->endings[block == WSC_NONE ? WSC_GOAL : WSC_GOING_ON]);
        if (block == WSC_NONE)
            continue;
        Edge *edge = new_edge(sketch, (Edge){arrival->surprises + !possible, arrival->chance, 0,
                                             node, o, block, WSC_NONE, NULL});
        if (possible) {
            double weight = wsc_turn_forward(pomdp, &move->turns[t], arrival->belief, edge->belief);
            if (weight == 0)
                wsc_turn_forward(pomdp, &move->turns[t], NULL, edge->belief);
            edge->chance *= weight;
            edge->policy = wsc_ceiling_link(&sketch->search->ceiling, node->policy, t++);
        } else {
            wsc_scenario_pomdp_ignore(sketch->source, arrival->block, move->action, o,
                                      arrival->belief, edge->belief);
        }
        g_sequence_insert_sorted(sketch->edges, edge, compare_edges, NULL);
    }
}

static int add_node(WscSketch *sketch, int policy, const Edge *edge) {
    const WscBlock *block = wsc_pomdp_block(sketch->search->pomdp, edge->block);
    const WscBlockMove *move = &block->moves[policy_of(sketch, policy)->move];
    Node *node = wsc_arena_new0(sketch->arena, Node, 1);
    *node = (Node){wsc_plan_add_call(sketch->plan, move->action), policy, edge->from, 0};
    g_hash_table_insert(sketch->by_policy, GINT_TO_POINTER(policy), node);
    GPtrArray *nodes = g_hash_table_lookup(sketch->by_block, GINT_TO_POINTER(edge->block));
    if (!nodes) {
        nodes = g_ptr_array_new();
        g_hash_table_insert(sketch->by_block, GINT_TO_POINTER(edge->block), nodes);
    }
    if (nodes->len < MOST_CANDIDATES)
        g_ptr_array_add(nodes, node);
    add_edges(sketch, node, move, edge);
    return node->number;
}

/* The best node that costs at most `cost` plus `slack`, or NULL. One that lies on the way here
 * closes a cycle, which pays its loss on every lap, so it must be strictly better. */
static const Node *reusable_node(WscSketch *sketch, const Edge *edge, double cost, double slack) {
    const GPtrArray *nodes = g_hash_table_lookup(sketch->by_block, GINT_TO_POINTER(edge->block));
    if (!nodes)
        return NULL;
    for (Node *before = edge->from; before; before = before->parent)
        before->ancestor_of = edge->order;
    const Node *best = NULL;
    double least = cost + slack + ROUNDING * cost;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        double own = cost_at(sketch, node->policy, edge);
        if (own < least && (node->ancestor_of != edge->order || own < cost - ROUNDING * cost)) {
            least = own;
            best = node;
        }
    }
    return best;
}

/* For searches from edges: about a twentieth of the time limit. */
static size_t allowance(const WscPointSearch *search) {
    return (size_t)CLAMP(search->settings.time_limit * 5e7, LEAST_WORK, MOST_WORK);
}

static bool can_afford(const WscSketch *sketch) {
    return wsc_point_search_work(sketch->search) < sketch->most_work;
}

static void search_from(WscSketch *sketch, const Edge *edge) {
    WscPointSearch *search = sketch->search;
    size_t most = wsc_point_search_work(search) + EDGE_WORK;
    WscBeliefPoint *point = wsc_point_search_point(search, edge->block, edge->belief);
    while (wsc_point_search_work(search) < most &&
           wsc_point_search_step(search, point, SENSIBLE * point->floor))
        ;
}

static int best_policy(WscSketch *sketch, const Edge *edge) {
    if (sketch->style.literal && edge->surprises == 0 && edge->policy != WSC_NONE)
        return edge->policy;
    WscPick pick = {0};
    WscCeiling *ceiling = &sketch->search->ceiling;
    double cost = wsc_ceiling_scan(ceiling, edge->block, edge->belief, &pick);
    bool neglected = edge->chance < sketch->style.rare || edge->surprises > 0 ||
                     (sketch->style.rare > 0 && gives_up(sketch, pick.policy));
    if (neglected && edge->from && can_afford(sketch)) {
        search_from(sketch, edge);
        cost = wsc_ceiling_scan(ceiling, edge->block, edge->belief, &pick);
    }
    bool keep =
        edge->policy != WSC_NONE && cost_at(sketch, edge->policy, edge) <= cost + ROUNDING * cost;
    return keep ? edge->policy : pick.policy;
}

static int destination(WscSketch *sketch, const Edge *edge) {
    int policy = best_policy(sketch, edge);
    const WscPosition *position = wsc_scenario_pomdp_position(sketch->source, edge->block);
    int ending = sketch->endings[wsc_position_stop(position)];
    if (gives_up(sketch, policy))
        return ending;
    const Node *node = g_hash_table_lookup(sketch->by_policy, GINT_TO_POINTER(policy));
    bool full = sketch->plan->node_count >= sketch->most_nodes;
    if (!node && (full || !sketch->style.literal || edge->surprises > 0)) {
        double cost = cost_at(sketch, policy, edge), slack = SENSIBLE * cost;
        if (full)
            slack = wsc_bench_dot(&sketch->search->ceiling.bench, edge->belief,
                                  wsc_pomdp_block(sketch->search->pomdp, edge->block)->fallbacks,
                                  sketch->size) -
                    cost;
        else if (edge->surprises == 0 && edge->chance > 0)
            slack = MIN(slack, sketch->style.slack / sqrt(edge->chance));
        else if (edge->surprises == 0 && sketch->style.slack == 0)
            slack = 0;
        node = reusable_node(sketch, edge, cost, slack);
    }
    if (node)
        return node->number;
    return full ? ending : add_node(sketch, policy, edge);
}

static const Edge *first_edge(const WscSketch *sketch) {
    return g_sequence_is_empty(sketch->edges)
               ? NULL
               : g_sequence_get(g_sequence_get_begin_iter(sketch->edges));
}

static void settle_first_edge(WscSketch *sketch) {
    GSequenceIter *first = g_sequence_get_begin_iter(sketch->edges);
    const Edge *edge = g_sequence_get(first);
    int next = destination(sketch, edge);
    if (edge->from)
        wsc_plan_link(sketch->plan, edge->from->number, edge->outcome, next);
    else
        sketch->start = next;
    g_sequence_remove(first);
    sketch->search->ceiling.bench.work += 1000 + 4 * (size_t)sketch->size;
}

WscSketch *wsc_sketch_new(WscScenarioPomdp *source, WscPointSearch *search,
                          const WscScenario *scenario, WscSketchStyle style) {
    const WscPomdp *pomdp = search->pomdp;
    int size = wsc_pomdp_block(pomdp, pomdp->start_block)->size;
    WscSketch *sketch = g_new(WscSketch, 1);
    *sketch = (WscSketch){
        .source = source,
        .search = search,
        .style = style,
        .plan = wsc_plan_new(scenario),
        .arena = wsc_arena_new(),
        .edges = g_sequence_new(g_free),
        .by_policy = g_hash_table_new(NULL, NULL),
        .by_block = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .size = size,
        .most_nodes = CLAMP(MOST_NODE_STATES / size, FEWEST_NODES, MOST_NODES),
        .most_work = wsc_point_search_work(search) + allowance(search) / 8,
    };
    for (WscEnding ending = WSC_GOING_ON; ending <= WSC_IN_DOUBT; ending++)
        sketch->endings[ending] = wsc_plan_add_ending(sketch->plan, ending);
    Edge *start =
        new_edge(sketch, (Edge){.chance = 1, .block = pomdp->start_block, .policy = WSC_NONE});
    memcpy(start->belief, pomdp->start, size * sizeof(double));
    g_sequence_append(sketch->edges, start);
    while (first_edge(sketch) && first_edge(sketch)->surprises == 0)
        settle_first_edge(sketch);
    return sketch;
}

void wsc_sketch_free(WscSketch *sketch) {
    if (!sketch)
        return;
    wsc_plan_unref(sketch->plan);
    wsc_arena_free(sketch->arena);
    g_sequence_free(sketch->edges);
    g_hash_table_unref(sketch->by_policy);
    g_hash_table_unref(sketch->by_block);
    g_free(sketch);
}

void wsc_sketch_complete(WscSketch *sketch, bool partial) {
    sketch->most_work = wsc_point_search_work(sketch->search) +
                        (partial ? PARTIAL_WORK : allowance(sketch->search));
    sketch->most_nodes = sketch->plan->node_count + MOST_NODES;
    while (first_edge(sketch) && first_edge(sketch)->surprises == 1 &&
           (!partial || can_afford(sketch)))
        settle_first_edge(sketch);
    /* Every set of services may be down, so what follows two surprises must share a limit. */
    sketch->most_nodes = 2 * sketch->plan->node_count + FEWEST_NODES;
    while (first_edge(sketch) &&
           (!partial || (can_afford(sketch) && sketch->plan->node_count < sketch->most_nodes)))
        settle_first_edge(sketch);
}

WscPlan *wsc_sketch_plan(const WscSketch *sketch) {
    return wsc_plan_merged(sketch->plan, sketch->start);
}
