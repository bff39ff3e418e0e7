/* The outage rule, for a whole plan: where learned availability alone would make a run give up or
 * skip a clean-up, it goes on as the stated availability would have it. */
#pragma once

#include "learn/chart.h"

/* solution is the one at the learned odds, and is changed where the rule applies.  */
bool wsc_keep_trying(WscSurveyor *surveyor, const WscOdds *odds, WscSolution *solution,
                     WscDiags *diags);

/* Gives a solution another plan, whose reference it takes over. */
void wsc_solution_replace(WscSolution *solution, WscPlan *plan, const WscModel *model,
                          const WscOdds *odds, double precision);
