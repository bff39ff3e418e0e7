/* The plans for one set of odds, from whichever positions runs ask about. */
#pragma once

#include "solve/solve.h"

/* A plan from some position. Counted. */
typedef struct {
    WscPlan *plan;
    double expected_cost;
    bool *resigned; /* for each node: no outcomes lead from there to the goal */
} WscRoute;

/* Takes over a reference to the plan. */
WscRoute *wsc_route_new(WscPlan *plan, double expected_cost);
WscRoute *wsc_route_ref(WscRoute *route);
void wsc_route_unref(WscRoute *route);

/* What the charts of one model share. */
typedef struct {
    const WscModel *model;
    WscPlanner *planner;
    WscSolveSettings settings;
    int belief_levels; /* positions whose beliefs round alike share a plan */
    size_t work;       /* that the last plan from the start took */
} WscSurveyor;

/* Counted. */
typedef struct {
    WscSurveyor *surveyor;
    WscOdds *odds;
    GHashTable *routes; /* by position */
    size_t edges;       /* of those routes */
} WscChart;

/* Takes over the odds. The surveyor must outlive the chart. */
WscChart *wsc_chart_new(WscSurveyor *surveyor, WscOdds *odds);
/* These two take NULL. */
WscChart *wsc_chart_ref(WscChart *chart);
void wsc_chart_unref(WscChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscChart, wsc_chart_unref)

/* Lasts until the next call, unless it is given a reference. NULL if planning fails. */
WscRoute *wsc_chart_route(WscChart *chart, const WscPosition *from, WscDiags *diags);

/* Equal for positions that have the same future. It is made of names, so that it survives edits of
 * the scenario. Each chance of the belief is first rounded to one of belief_levels. */
uint64_t wsc_position_key(const WscPosition *position, int belief_levels);
enum { WSC_FINE_BELIEF = 1 << 24 };

bool wsc_position_allows_any(const WscPosition *position);
