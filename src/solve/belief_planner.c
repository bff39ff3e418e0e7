#include "solve/belief_planner.h"

#include "base/clock.h"
#include "model/alternatives.h"
#include "solve/belief_alternatives.h"

#include <math.h>

/* Up to the first, the joint belief is quicker than alternatives. Past the second, it cannot catch
 * up with them. */
enum { FEW_STATES = 8, MANY_STATES = 64 };
enum { MOST_TOGETHER = 5 };

/* A run that is waiting for its plan gets one in about half a second. */
#define WORK_BEFORE_RUN 5e8

static int count_with_hidden_state(const WscModel *model, const GPtrArray *alternatives) {
    int count = 0;
    for (guint i = 0; i < alternatives->len; i++)
        count += wsc_scenario_pomdp_size(model, &(WscScenarioPart){alternatives->pdata[i], 0}) > 1;
    return count;
}

static bool solve(const WscBeliefTask *task, WscSolution *solution) {
    int size = wsc_scenario_pomdp_size(task->from->model, NULL);
    if (size <= FEW_STATES)
        return wsc_solve_joint(task, NULL, solution);
    g_autoptr(GPtrArray) alternatives = wsc_alternatives(task->from);
    if (count_with_hidden_state(task->from->model, alternatives) <= 1)
        return wsc_solve_joint(task, NULL, solution);
    if (size > MANY_STATES)
        return wsc_solve_alternatives(task, alternatives, MOST_TOGETHER, solution);
    return wsc_solve_alternatives(task, alternatives, 1, solution) &&
           (wsc_solution_within(solution, task) || wsc_solve_joint(task, NULL, solution));
}

bool wsc_solve_beliefs(const WscOdds *odds, const WscPosition *from,
                       const WscSolveSettings *settings, WscSolution *solution, WscDiags *diags) {
    WscBeliefTask task = {
        .odds = odds,
        .from = from,
        .settings = wsc_belief_settings(settings),
        .began = wsc_clock(),
        .most_work = settings->partial && settings->time_limit == 0 ? WORK_BEFORE_RUN : INFINITY,
        .diags = diags,
    };
    *solution = (WscSolution){0};
    if (!solve(&task, solution)) {
        g_clear_pointer(&solution->plan, wsc_plan_unref);
        return false;
    }
    solution->lower_bound = MIN(solution->lower_bound, solution->expected_cost);
    solution->optimal = wsc_solution_within(solution, &task);
    solution->seconds = wsc_clock() - task.began;
    return true;
}
