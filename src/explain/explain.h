/* Why a plan is as it is. Every answer comes from planning again: after another choice, or with
 * one figure changed. So it holds for any solver, and each part has an allowance of work. */
#pragma once

#include "learn/figures.h"

/* A line of the tree: a node as one path reaches it. */
typedef struct {
    int node;
    int parent;    /* WSC_NONE at the root */
    char *label;   /* of the branch that leads here; NULL at the root */
    double chance; /* of that branch */
    int first_child, child_count;
    int same_as; /* the step at which this call is unfolded, if that is another; or WSC_NONE */
    bool examined;
    /* If examined: */
    double cost;   /* expected, from here on */
    int runner_up; /* a service, or WSC_NONE for giving up */
    double loss;   /* what it would add; INFINITY where there is no other choice */
    int untried;   /* choices for which the allowance did not suffice */
} WscExplainedStep;

/* A service that the plan calls with no chance. */
typedef struct {
    int service;
    bool in_reserve; /* it follows an outcome that has no chance */
    bool allowed;    /* at some examined step */
    int step;        /* where it comes nearest to being chosen; WSC_NONE if it was never tried */
    double loss;     /* there */
    double price;    /* its cost there, or NAN where that is hidden */
} WscUnusedService;

typedef enum { WSC_MARGIN_CHANCE, WSC_MARGIN_AVAILABILITY, WSC_MARGIN_COST } WscMarginKind;
const char *wsc_margin_kind_name(WscMarginKind kind);

typedef struct {
    double at;   /* NAN if the first choice never changes on this side */
    int service; /* the first choice beyond it, or WSC_NONE for giving up */
} WscSwitch;

/* How far one figure can move, all others staying, before the first choice changes. */
typedef struct {
    WscMarginKind kind;
    int service;
    const char *answer;    /* of a chance */
    const char *condition; /* the cases under which it holds, or "" */
    double value;
    WscSwitch below, above;
} WscMargin;

/* A point at which the stated and the learned plan part. */
typedef struct {
    char *path;          /* the calls and outcomes that lead there; empty at the start */
    int stated, learned; /* services, or WSC_NONE for giving up */
} WscParting;

typedef struct {
    const WscModel *model;
    const WscOdds *odds;
    const WscSolution *solution;
    const WscExperience *experience;
    WscLearner learner;
    WscSolveSettings settings; /* its time limit is for all parts together */
    int most_steps;
} WscQuestion;

typedef struct {
    WscQuestion question;
    double success_probability, expected_calls, worst_cost;
    bool approximate; /* some plan that was compared is not proved optimal */

    GArray *steps;  /* of WscExplainedStep; the first is the root */
    GArray *unused; /* of WscUnusedService, the nearest to being used first */

    GArray *margins;         /* of WscMargin: the figures that can change the first choice */
    int unexamined_services; /* whose figures the allowance did not reach */

    bool has_learned;
    double stated_plan_cost; /* at the learned odds */
    GArray *partings;        /* of WscParting, the first few */
    GArray *surprises;       /* of WscFigure: those whose interval leaves out the stated value */
} WscExplanation;

/* NULL after errors. */
WscExplanation *wsc_explain(const WscQuestion *question, WscDiags *diags);
void wsc_explanation_free(WscExplanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscExplanation, wsc_explanation_free)

void wsc_explanation_text(const WscExplanation *explanation, GString *out);
json_object *wsc_explanation_json(const WscExplanation *explanation);
