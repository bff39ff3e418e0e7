/* Experience in, plans out: the one place that knows how each learner chooses. */
#pragma once

#include "learn/problem.h"

/* Serves all runs of a process, and keeps models and plans for the inputs that recur. */
typedef struct WscAdvisor WscAdvisor;

WscAdvisor *wsc_advisor_new(const WscScenario *scenario, WscExperience *experience,
                            const WscAdvisorSettings *settings);
void wsc_advisor_free(WscAdvisor *advisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscAdvisor, wsc_advisor_free)

/* The best estimate of a model's odds, without exploration. The caller frees it. */
WscOdds *wsc_advisor_odds(WscAdvisor *advisor, const WscModel *model);

/* The complete plan that runs follow when they do not explore: for exports. */
bool wsc_advisor_plan(WscAdvisor *advisor, const WscModel *model, WscSolution *solution,
                      WscDiags *diags);

/* A reference to the problem that a run with these inputs faces. NULL after errors. */
WscProblem *wsc_advisor_problem(WscAdvisor *advisor, json_object *inputs, WscDiags *diags);
