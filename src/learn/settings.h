/* Which learner chooses, and how. */
#pragma once

#include "solve/solve.h"

typedef enum { WSC_LEARN_ADAPTIVE, WSC_LEARN_COUNTER, WSC_LEARN_SARSA, WSC_LEARN_OFF } WscLearner;

typedef struct {
    double alpha, gamma, lambda, epsilon;
    double epsilon_half_life; /* runs; 0 keeps epsilon as it is */
    int belief_levels;        /* into which each chance of a belief is rounded; 1 ignores beliefs */
    bool from_zero;           /* values start at 0, not at what the stated figures imply */
} WscSarsaSettings;

#define WSC_SARSA_DEFAULTS                                                                         \
    ((WscSarsaSettings){                                                                           \
        .alpha = 0.05, .gamma = 1, .lambda = 0.5, .epsilon = 0.02, .belief_levels = 10})

typedef struct {
    WscLearner learner;
    uint64_t seed;
    WscSarsaSettings sarsa;
    WscSolveSettings solve; /* the advisor decides on partial */
    bool whole_plans;       /* runs get no open nodes, so that what they follow can be evaluated */
    WscPlan *frozen;        /* followed as it is, while experience is still recorded; or NULL */
    const int *order;       /* likewise, services in a fixed order; or NULL */
    int order_count;
} WscAdvisorSettings;
