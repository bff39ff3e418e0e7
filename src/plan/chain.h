/* The Markov chain that a plan makes of a model. A state is a node, with the true values of those
 * variables that a figure may still depend on from there. */
#pragma once

#include "plan/plan.h"

typedef struct {
    int from, to;
    int edge; /* of the plan; WSC_NONE for the drawing of hidden values */
    double chance;
} WscChainStep;

typedef struct {
    int node;
    int situation; /* of a call */
    double cost;   /* expected, of one visit */
} WscChainState;

/* State 0 is the start. Steps are in the order of their from, and none has chance 0. */
typedef struct {
    GArray *states, *steps;
} WscChain;

WscChain wsc_chain_of(const WscPlan *plan, const WscPosition *from, const WscOdds *odds);
void wsc_chain_clear(WscChain *chain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscChain, wsc_chain_clear)
