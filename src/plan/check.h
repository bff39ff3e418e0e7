/* Whether a plan from elsewhere keeps a scenario's rules, whatever outcomes come. Faults are
 * reported at place. */
#pragma once

#include "plan/plan.h"

/* The rules that do not depend on inputs: limits on calls, errors that drop a service, the horizon,
 * and that a run can always end. */
bool wsc_plan_check_limits(const WscPlan *plan, WscPlace place, WscDiags *diags);

/* The rules on variables: `when`, the goal, doubts, and the names of endings. Of a plan that leads
 * through millions of states only the first are checked, so a run must still check each call. */
bool wsc_plan_check_states(const WscPlan *plan, const WscModel *model, WscPlace place,
                           WscDiags *diags);

/* Reports a call that is not allowed. Returns false. */
bool wsc_plan_refuse_call(const WscScenario *scenario, int service, WscPlace place,
                          WscDiags *diags);
/* Adds the remedy to a fault in a plan. Returns false. */
bool wsc_plan_hint_export(WscDiags *diags);
