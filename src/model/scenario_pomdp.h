/* A scenario as a POMDP. All that a run can see (its visible variables, the calls used, the calls
 * left) makes a block, whose states are the joint values of the hidden variables. Blocks are made
 * as they are needed. A move's action is a service, or WSC_NONE for giving up, which is each
 * block's first move and its fallback. A turn's observation is an outcome. */
#pragma once

#include "model/pomdp.h"
#include "model/position.h"

/* Some of the services, as if the others were not there and giving up had a fixed price. */
typedef struct {
    const bool *services;
    double give_up;
} WscScenarioPart;

typedef struct WscScenarioPomdp WscScenarioPomdp;

/* The number of states in each block; any number past WSC_MAX_HIDDEN_STATES means too many. part
 * may be NULL. */
int wsc_scenario_pomdp_size(const WscModel *model, const WscScenarioPart *part);

/* part may be NULL. The odds and the part are borrowed. NULL after an error. */
WscScenarioPomdp *wsc_scenario_pomdp_new(const WscOdds *odds, const WscPosition *from,
                                         const WscScenarioPart *part, WscDiags *diags);
void wsc_scenario_pomdp_free(WscScenarioPomdp *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscScenarioPomdp, wsc_scenario_pomdp_free)

WscPomdp *wsc_scenario_pomdp(const WscScenarioPomdp *source);
/* False after an error: the blocks expanded so far went past WSC_MAX_ARCS, and lack moves. */
bool wsc_scenario_pomdp_whole(const WscScenarioPomdp *source, WscDiags *diags);

/* The block after any outcome, also one that has no turn; WSC_NONE at the goal. */
int wsc_scenario_pomdp_next(WscScenarioPomdp *source, int block, int service, int outcome);
/* The belief after an outcome that is impossible in every state: only its sets change it. */
void wsc_scenario_pomdp_ignore(WscScenarioPomdp *source, int block, int service, int outcome,
                               const double *before, double *after);
/* What a run sees in a block. It has no belief, and lasts until the next call on the source. */
const WscPosition *wsc_scenario_pomdp_position(WscScenarioPomdp *source, int block);
/* Writes the values of the hidden variables in a state. */
void wsc_scenario_pomdp_decode(const WscScenarioPomdp *source, int state, int32_t *values);
