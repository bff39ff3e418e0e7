/* Plans as `wsc export --format json` writes them. */
#pragma once

#include "plan/plan.h"

/* NULL after errors, as when the plan does not fit the scenario. */
WscPlan *wsc_plan_load(const WscScenario *scenario, const char *path, WscDiags *diags);
