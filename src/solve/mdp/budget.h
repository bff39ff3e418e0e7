/* What a solve may still spend. Work is counted in steps of about 0.1 microseconds, so that a
 * limit on it gives the same plan on any machine. */
#pragma once

#include "solve/solve.h"

typedef struct {
    const WscSolveSettings *settings;
    double started, deadline, last_report;
    size_t work, work_limit, next_check;
    size_t memory_limit;
    WscProgress progress; /* kept current by the search */
    bool late, interrupted, full;
} WscBudget;

void wsc_budget_check(WscBudget *budget);

/* False once any limit is reached. */
static inline bool wsc_budget_spend(WscBudget *budget, size_t steps) {
    budget->work += steps;
    if (budget->work >= budget->next_check)
        wsc_budget_check(budget);
    return budget->work < budget->work_limit && !budget->late && !budget->interrupted &&
           !budget->full;
}

static inline size_t wsc_budget_left(const WscBudget *budget) {
    return budget->work_limit - MIN(budget->work, budget->work_limit);
}

/* Opens a phase that may take this many steps, and last until this many seconds after the start. */
void wsc_budget_allow(WscBudget *budget, size_t steps, double seconds);
