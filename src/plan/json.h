/* Plans as `wsc export --format json` writes them. */
#pragma once

#include "plan/plan.h"

/* Appends a complete plan, a node on each line. */
void wsc_plan_append_json(const WscPlan *plan, GString *out);

/* NULL after errors, as when the plan does not fit the scenario or breaks its limits. What depends
 * on inputs is left to wsc_plan_check_states. */
WscPlan *wsc_plan_load(const WscScenario *scenario, const char *path, WscDiags *diags);
