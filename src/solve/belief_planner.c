#include "solve/belief_planner.h"

bool wsc_solve_beliefs(const WscOdds *odds, const WscPosition *from,
                       const WscSolveSettings *settings, WscSolution *solution, WscDiags *diags) {
    (void)odds;
    (void)settings;
    (void)solution;
    const WscScenario *scenario = from->model->scenario;
    return wsc_error(diags, scenario->variables[scenario->visible_count].place,
                     "this version cannot plan with hidden variables");
}
