/* Settling a run in doubt: a person says what came of the call that left no answer. */
#pragma once

#include "scenario/scenario.h"
#include "store/store.h"

typedef struct {
    const char *outcome; /* NULL: the call was not carried out, and may be made again */
    json_object *saved;  /* what that outcome saves */
} WscSettlement;

/* Reopens the run, so that its next driver goes on from that outcome. Calls made since the doubt
 * arose are set aside. False after errors. */
bool wsc_settle(WscStore *store, const WscScenario *scenario, const WscRunRecord *run,
                const WscSettlement *settlement, WscDiags *diags);
