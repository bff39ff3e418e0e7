/* The planner: a model, odds and a position in, the cheapest plan out. */
#pragma once

#include "plan/plan.h"

typedef struct {
    double cost, lower_bound, seconds;
    size_t states;
} WscProgress;

#define WSC_DEFAULT_SOLVE_SECONDS 9.5
#define WSC_DEFAULT_SOLVE_MEMORY ((size_t)900 << 20)

/* Zeros choose the defaults. */
typedef struct {
    double precision;  /* relative */
    double time_limit; /* seconds */
    size_t memory_limit;
    size_t work_limit; /* for each phase, without hidden variables; unlike time, it is repeatable */
    bool partial;      /* a large plan may stop at open nodes */
    /* Called a few times a second; false ends the search as the time limit would. */
    bool (*progress)(const WscProgress *progress, void *data);
    void *progress_data;
} WscSolveSettings;

typedef struct {
    WscPlan *plan; /* a reference that the caller releases */
    double expected_cost, lower_bound;
    bool optimal;
    double seconds;
    size_t work; /* a repeatable measure of the effort, in steps of about 0.1 microseconds */
} WscSolution;

/* Keeps what does not depend on the odds, so that planning again is cheap. */
typedef struct WscPlanner WscPlanner;

WscPlanner *wsc_planner_new(const WscModel *model);
void wsc_planner_free(WscPlanner *planner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscPlanner, wsc_planner_free)

/* from may be NULL for the start. At a limit it returns the best plan so far; it fails only on a
 * model past a stated limit. */
bool wsc_planner_solve(WscPlanner *planner, const WscOdds *odds, const WscPosition *from,
                       const WscSolveSettings *settings, WscSolution *solution, WscDiags *diags);
