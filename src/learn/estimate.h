/* From experience to odds. The stated figures are the prior, worth as many calls as `experience`
 * says; the pooled figure is in turn the prior of each context. */
#pragma once

#include "base/random.h"
#include "learn/context.h"
#include "learn/records.h"
#include "learn/settings.h"

/* How experience is read. */
typedef struct {
    const WscExperience *experience;
    WscLearner learner;
    /* NULL gives the best estimate. Otherwise figures are drawn from what might be true. */
    WscRandom *random;
    double runs; /* for draws: how many have gone before */
} WscReading;

/* The parameters of a Dirichlet distribution: a weight for each answer of a group, or for
 * WSC_AVAILABILITY that of an answer and that of none. Returns their sum, which is positive. */
double wsc_estimate_weights(const WscReading *reading, const WscModel *model, int situation,
                            int aspect, const char *context, double *weights);

/* For a service's latency, or with an outcome for what that is billed. count includes the prior. */
WscMoments wsc_estimate_mean(const WscReading *reading, const WscModel *model, int situation,
                             int outcome, const char *context);

/* The standard error of a mean, as a share of it. */
double wsc_relative_error(WscMoments moments);

/* contexts may be NULL for the pooled figures. The caller frees the odds. */
WscOdds *wsc_estimate_odds(const WscReading *reading, const WscModel *model, GStrv contexts);

/* The chances that some odds give to the same answers as wsc_estimate_weights. */
void wsc_odds_distribution(const WscModel *model, const WscOdds *odds, int situation, int aspect,
                           double *chances);
/* The number, within a group, of the answer that is part of a declared outcome. */
int wsc_outcome_answer(const WscService *service, int outcome, int group);
bool wsc_outcome_is_billed(const WscOutcome *outcome);
