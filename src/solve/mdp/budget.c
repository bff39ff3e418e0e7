#include "solve/mdp/budget.h"

#include "base/clock.h"

enum { STEPS_BETWEEN_CHECKS = 20000 };
static const double SECONDS_BETWEEN_REPORTS = 0.1;

void wsc_budget_check(WscBudget *budget) {
    budget->next_check = budget->work + STEPS_BETWEEN_CHECKS;
    double now = wsc_clock();
    budget->late = now >= budget->deadline;
    budget->progress.seconds = now - budget->started;
    const WscSolveSettings *settings = budget->settings;
    if (!settings->progress ||
        budget->progress.seconds < budget->last_report + SECONDS_BETWEEN_REPORTS)
        return;
    budget->last_report = budget->progress.seconds;
    budget->interrupted |= !settings->progress(&budget->progress, settings->progress_data);
}

void wsc_budget_allow(WscBudget *budget, size_t steps, double seconds) {
    budget->work_limit = budget->work + MIN(steps, SIZE_MAX - budget->work);
    budget->deadline = budget->started + seconds;
    budget->late = false;
    budget->next_check = budget->work + STEPS_BETWEEN_CHECKS;
}
