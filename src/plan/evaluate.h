/* What a plan costs, computed from the graph and the plain rules alone. It shares no shortcut with
 * the solvers, so it checks them. */
#pragma once

#include "plan/plan.h"

typedef struct {
    double expected_cost; /* with give_up and the price of time; infinite if it may never end */
    double success_probability;
    double expected_calls;
} WscPlanValue;

/* For a complete plan, followed from a position, with or without hidden state. */
WscPlanValue wsc_plan_evaluate(const WscPlan *plan, const WscPosition *from, const WscOdds *odds);

/* How often a run is expected to take each edge: edge_count figures, which the caller frees. */
double *wsc_plan_traffic(const WscPlan *plan, const WscPosition *from, const WscOdds *odds);

/* The most that a run with any chance can cost; infinite if it can go round a cycle that costs. */
double wsc_plan_worst_cost(const WscPlan *plan, const WscPosition *from, const WscOdds *odds);
