/* Plans over the joint belief of a scenario's hidden variables, or of those of a part of it. */
#pragma once

#include "model/scenario_pomdp.h"
#include "solve/points/search.h"

/* A unit of WscSolution's work is this many of a search's steps. */
enum { WSC_STEPS_IN_WORK = 100 };

typedef struct {
    const WscOdds *odds;
    const WscPosition *from;
    WscSolveSettings settings; /* with a precision and a time limit */
    double began;
    double most_work; /* for a search: a limit that, unlike time, is repeatable */
    WscDiags *diags;
} WscBeliefTask;

/* Takes over the plan, and keeps it if it is the solution's first or is cheaper. */
void wsc_solution_offer(WscSolution *solution, WscPlan *plan, double cost);
bool wsc_solution_within(const WscSolution *solution, const WscBeliefTask *task);

/* Improves a solution, which starts as zeros: its plan, its lower bound and its work. part may be
 * NULL. The plan of a part is costed with the part's price of giving up. */
bool wsc_solve_joint(const WscBeliefTask *task, const WscScenarioPart *part, WscSolution *solution);
/* The same, but it makes no plan. */
bool wsc_bound_joint(const WscBeliefTask *task, const WscScenarioPart *part, WscSolution *solution);
