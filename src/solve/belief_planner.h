/* The planner for scenarios with hidden variables. */
#pragma once

#include "solve/solve.h"

/* As wsc_planner_solve, but from is never NULL. */
bool wsc_solve_beliefs(const WscOdds *odds, const WscPosition *from,
                       const WscSolveSettings *settings, WscSolution *solution, WscDiags *diags);
