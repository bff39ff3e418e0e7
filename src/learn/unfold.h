/* Turns a rule that chooses by position into a plan graph. */
#pragma once

#include "plan/plan.h"

/* Either one call, after which the rule is asked again, or the rest of the run. */
typedef struct {
    int service;   /* WSC_NONE: follow plan from node, or without a plan stop here */
    WscPlan *plan; /* with a service: the plan that the rule is following, or NULL */
    int node;
} WscChoice;

typedef struct {
    /* choice comes with the node that the last choice's plan has led to. False after errors. */
    bool (*choose)(const WscPosition *position, WscChoice *choice, void *data);
    /* Equal for positions from which the rule behaves alike. */
    uint64_t (*key)(const WscPosition *position, void *data);
    void *data;
    int most_positions;
} WscRule;

/* plan may be NULL. odds move the belief. NULL if the rule fails or meets too many positions. */
WscPlan *wsc_unfold(const WscRule *rule, WscPlan *plan, const WscModel *model, const WscOdds *odds);
