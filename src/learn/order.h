/* The plan of someone who calls services in a fixed order. */
#pragma once

#include "plan/plan.h"

/* Each entry of order is one call, skipped where the service is not allowed. A service that is not
 * allowed at the start goes first once it is, listed or not: it is a next step, not an alternative.
 * NULL after an error. */
WscPlan *wsc_order_plan(const WscModel *model, const int *order, int count, WscDiags *diags);
