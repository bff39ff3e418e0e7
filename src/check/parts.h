/* Private to src/check: one function for each kind of finding. */
#pragma once

#include "plan/plan.h"

/* A goal that cannot be reached, and services that can never be called, whatever the inputs. */
void wsc_check_reach(const WscScenario *scenario, WscDiags *diags);
/* Requests that can be due before a value that they need has been saved. */
void wsc_check_saved(const WscModel *model, WscDiags *diags);
/* Outcomes that no reply gives or that the wrong replies give, and examples that do not fit. */
void wsc_check_replies(const WscScenario *scenario, WscDiags *diags);
/* Requests, the id and the output. */
void wsc_check_templates(const WscScenario *scenario, WscDiags *diags);
/* A plan that gives up at once, or that runs into the limit on calls. */
void wsc_check_plan(const WscModel *model, const WscOdds *odds, const WscPlan *plan,
                    bool is_optimal, WscDiags *diags);
