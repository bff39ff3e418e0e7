/* A call's outcomes as people read them: those that lead to the same node are one branch. */
#pragma once

#include "plan/plan.h"

typedef struct {
    int next;
    int outcome;    /* the busiest of its outcomes */
    double traffic; /* of all of them */
    double chance;  /* its share of the call's traffic; NAN if the call has none */
    char *label;    /* "sold_out, error", or "a, b, c and 5 more" */
} WscBranch;

/* An array of WscBranch, in the order of the outcomes. traffic has a figure for each edge. */
GArray *wsc_plan_branches(const WscPlan *plan, int node, const double *traffic);

/* The sum of a node's edges. */
double wsc_node_traffic(const WscPlan *plan, int node, const double *traffic);

/* For people: "goal", "give up" or "in doubt". */
const char *wsc_ending_words(WscEnding ending);
