/* What a call does in each state of its service's factor, in one visible state. */
#pragma once

#include "model/hidden.h"

typedef struct {
    int32_t from, to;
    double weight;
} WscArc;

typedef struct {
    const WscModel *model;
    const WscFactor *factor;
    int service;
    int32_t *values;
    int *situations; /* for each state */
} WscHiddenCall;

WscHiddenCall wsc_hidden_call(const WscModel *model, const int32_t *values, int service);
void wsc_hidden_call_clear(WscHiddenCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscHiddenCall, wsc_hidden_call_clear)

/* With the expected cost of the outcome and the price of time. */
double wsc_hidden_call_cost(const WscHiddenCall *call, const WscOdds *odds, int state);
/* The WscArcs by which an outcome's sets move the factor, in order of from. Those from one state
 * weigh 1 together. */
GArray *wsc_hidden_call_arcs(WscHiddenCall *call, int outcome);

/* The chance of each state before the call, once its outcome is known. An outcome that the belief
 * rules out is taken at its word: the states that allow it share the weight, and if there is none
 * it teaches nothing. */
void wsc_hidden_call_weigh(const WscHiddenCall *call, const WscOdds *odds, int outcome,
                           const double *belief, double *weights);

/* Moves the weight of each of size states along the arcs. */
void wsc_arcs_carry(const GArray *arcs, const double *before, double *after, int size);
