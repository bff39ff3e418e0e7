/* Plays the true state of a run, for the mock and the simulator. values holds every variable.
 * It also serves scenarios without hidden variables. */
#pragma once

#include "base/random.h"
#include "model/model.h"

/* Visible variables get their first value; hidden ones are drawn from the prior. */
void wsc_truth_start(const WscModel *model, int32_t *values, WscRandom *random);

/* Draws the outcome of a call in the situation that wsc_model_situation gives for values. */
int wsc_truth_outcome(const WscModel *model, const WscOdds *odds, int situation, WscRandom *random);

/* Applies an outcome's sets, visible and hidden, drawing where one is a distribution. */
void wsc_truth_apply(const WscModel *model, int32_t *values, int service, int outcome,
                     WscRandom *random);
