/* Odds that depend on hidden state. No one sees which situation a call met, so when its run has
 * ended the call is shared among the situations by their posterior chances: online EM. */
#pragma once

#include "learn/experience.h"
#include "plan/plan.h"

typedef struct {
    int service, outcome;
    double cost;
    bool exploring;
} WscStep;

/* Which of a situation's hidden distributions may be learned. */
typedef struct {
    bool odds, availability;
} WscLearnable;

typedef struct {
    const WscModel *model;
    GStrv contexts;
    const WscOdds *odds;
    const WscStep *steps;
    int step_count;
} WscPastRun;

/* For each step in turn, the chance of each situation of its service. truth is as for
 * wsc_belief_hindsight. The caller frees the result. */
double *wsc_run_hindsight(const WscPastRun *run, const int32_t *truth);

/* From the outcomes alone. learnable has an item for each situation. log may be NULL. */
void wsc_learn_by_inference(WscExperience *experience, const WscPastRun *run,
                            const WscLearnable *learnable, GString *log);

/* From the values that hidden variables had at the end of a run: one for each variable, or
 * WSC_NONE. Appends to log only, and returns the number of calls that it bears on. */
int wsc_truth_lessons(const WscPastRun *run, const char *id, const int32_t *truth, GString *log);
