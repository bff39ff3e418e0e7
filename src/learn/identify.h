/* Which odds that depend on hidden state can be told from outcomes alone.
 *
 * One verdict of a judge shows how often it says "pass", but not how that splits between good and
 * bad answers: many pairs of figures explain it equally well, and EM would wander among them. Such
 * figures show as a null space of the Fisher information of a run, which is estimated here by
 * playing the plan. */
#pragma once

#include "learn/hindsight.h"

/* An item for each situation, which the caller frees. The plan is complete. */
WscLearnable *wsc_identify(const WscModel *model, const WscOdds *odds, const WscPlan *plan);

/* Whether any odds or availability depend on hidden state. */
bool wsc_has_hidden_odds(const WscModel *model);
