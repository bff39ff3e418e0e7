/* The plan graph. A node is a call or an ending; an edge is an outcome. Every solver yields one,
 * and runs, the simulator and the exporters follow nothing else. */
#pragma once

#include "base/graph.h"
#include "model/position.h"

/* A plan may cycle, so whatever follows one stops after this many calls unless told otherwise. */
enum { WSC_DEFAULT_MAX_CALLS = 1000 };

typedef struct {
    int service;      /* WSC_NONE at an ending and at an open node */
    WscEnding ending; /* WSC_GOING_ON at a call and at an open node */
    int first_edge;
} WscPlanNode;

/* Node 0 is the start. A call has an edge for each outcome of its service, in their order, also
 * for those of probability 0. Plans are shared by runs, so they are counted. */
typedef struct {
    const WscScenario *scenario;
    int node_count, edge_count;
    WscPlanNode *nodes;
    int *edges;
    int node_room, edge_room, references;
} WscPlan;

WscPlan *wsc_plan_new(const WscScenario *scenario);
WscPlan *wsc_plan_ref(WscPlan *plan);
void wsc_plan_unref(WscPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscPlan, wsc_plan_unref)

/* Each returns the new node. A call's edges are then set with wsc_plan_link. The ending
 * WSC_GOING_ON makes an open node. */
int wsc_plan_add_call(WscPlan *plan, int service);
int wsc_plan_add_ending(WscPlan *plan, WscEnding ending);
/* Turns an open node into a call. */
void wsc_plan_open_call(WscPlan *plan, int node, int service);
void wsc_plan_link(WscPlan *plan, int node, int outcome, int next);

/* The number of a node's edges: 0 unless it is a call. */
static inline int wsc_plan_degree(const WscPlan *plan, int node) {
    int service = plan->nodes[node].service;
    return service == WSC_NONE ? 0 : plan->scenario->services[service].outcome_count;
}

static inline int wsc_plan_next(const WscPlan *plan, int node, int outcome) {
    return plan->edges[plan->nodes[node].first_edge + outcome];
}

/* Only a partial plan has open nodes: a run that gets there plans again from its position. */
static inline bool wsc_plan_is_open(const WscPlan *plan, int node) {
    return plan->nodes[node].service == WSC_NONE && plan->nodes[node].ending == WSC_GOING_ON;
}

/* The plan's cycles, and an order in which nodes come after those that they lead to. */
WscComponents wsc_plan_components(const WscPlan *plan);

/* The smallest plan that behaves like this one from start, numbered breadth first. */
WscPlan *wsc_plan_merged(const WscPlan *plan, int start);
