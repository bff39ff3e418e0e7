/* From the solver's policies to a small plan graph. Each edge is reached with some belief, the
 * likeliest edges first. It leads to a node that the plan already has if that serves the belief
 * about as well as the best policy does, which is how cycles arise; else to a new node for that
 * policy. A node may later be reached with other beliefs, so a sketch's cost must be evaluated. */
#pragma once

#include "model/scenario_pomdp.h"
#include "solve/points/search.h"

typedef struct {
    bool literal; /* follow the root's policy as it is, so that the cost is the root's ceiling */
    double slack; /* what a run may lose at an edge, for a node's reuse */
    double rare; /* edges less likely than this were beneath the search's notice: search them now */
} WscSketchStyle;

typedef struct WscSketch WscSketch;

/* Outcomes that are impossible in every state still lead to an open node. */
WscSketch *wsc_sketch_new(WscScenarioPomdp *source, WscPointSearch *search,
                          const WscScenario *scenario, WscSketchStyle style);
void wsc_sketch_free(WscSketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscSketch, wsc_sketch_free)

/* Plans on from the impossible outcomes, those that take fewest impossible events first. Once its
 * allowance is spent, it gives up at the rest or, if partial, leaves them open. */
void wsc_sketch_complete(WscSketch *sketch, bool partial);

/* The plan so far, merged. The caller releases it. */
WscPlan *wsc_sketch_plan(const WscSketch *sketch);
