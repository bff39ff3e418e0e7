/* A model, and the charts that runs on it follow at present. */
#pragma once

#include "learn/chart.h"
#include "learn/estimate.h"
#include "learn/hindsight.h"

/* What a run goes by, from its first call to its last. */
typedef struct {
    WscChart *usual; /* at the best estimate of the long run */
    WscChart *best;  /* the same, but a service that is down never answers */
    /* No service is less available than stated. NULL where that is no different from best. */
    WscChart *hopeful;
    WscChart *venture; /* at odds that might be true, or with a probe; or NULL */
} WscOutlook;

void wsc_outlook_clear(WscOutlook *outlook);

typedef struct {
    double run, at;
} WscMoment;

/* What the problems of one advisor share. */
typedef struct {
    WscExperience *experience;
    WscAdvisorSettings settings;
    WscRandom random;
    WscRoute *frozen;  /* the settings' plan, or NULL */
    WscMoment *probed; /* for each service: when this process last tried it while it was down */
} WscStudent;

/* Counted. */
typedef struct {
    WscStudent *student;
    WscModel *model;
    GStrv contexts;
    WscSurveyor surveyor, stated_surveyor;
    WscChart *stated;
    WscRoute *frozen; /* followed whatever is learned; or NULL */

    WscOutlook outlook;
    GArray *down; /* the numbers of the services that were down for it */
    double runs, movement;
    uint64_t shocks;     /* these three: the experience's when the outlook was made */
    double venture_left; /* runs until the next is drawn */
    WscChart *probe;
    uint64_t probe_set;

    WscLearnable *learnable;
    double learnable_since; /* runs */
} WscProblem;

/* Takes over the model. */
WscProblem *wsc_problem_new(WscStudent *student, WscModel *model);
WscProblem *wsc_problem_ref(WscProblem *problem);
void wsc_problem_unref(WscProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscProblem, wsc_problem_unref)

/* Fills in references to all but a venture, after catching up with the experience. */
void wsc_problem_outlook(WscProblem *problem, WscOutlook *outlook);
/* A reference to the chart that a run which starts now should explore by, or NULL. */
WscChart *wsc_problem_venture(WscProblem *problem, double now);

/* What the outcomes of its plan can teach, or NULL if planning fails. */
const WscLearnable *wsc_problem_learnable(WscProblem *problem);

/* The odds with no service less available than stated, or NULL if none is. */
WscOdds *wsc_hopeful_odds(const WscModel *model, const WscOdds *odds);

/* NULL unless the learner steps around outages and the service is down. */
const WscBreaker *wsc_student_outage(const WscStudent *student, int service);
