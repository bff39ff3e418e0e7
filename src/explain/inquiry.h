/* What the parts of an explanation share: a planner, and an allowance of work. Work is counted and
 * not timed, so that an explanation comes out the same each time. */
#pragma once

#include "explain/explain.h"

typedef struct {
    WscExplanation *explanation;
    const WscQuestion *question;
    const WscScenario *scenario;
    const WscPlan *plan;
    WscPlanner *planner;
    int *services;    /* all of them: those of the plan first, in its order */
    double allowance; /* what is left for the part under way */
    bool failed;
    WscDiags *diags;
} WscInquiry;

typedef struct {
    double cost;
    int first; /* a service, or WSC_NONE */
} WscVerdict;

/* Plans from a position, or from the start if that is NULL. False, without planning, once the
 * allowance is spent. */
bool wsc_inquiry_plan(WscInquiry *inquiry, const WscOdds *odds, const WscPosition *from,
                      WscVerdict *verdict);

void wsc_explain_steps(WscInquiry *inquiry);
void wsc_explain_margins(WscInquiry *inquiry);
bool wsc_explain_changes(WscInquiry *inquiry);
