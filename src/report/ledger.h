/* The stored runs, added up. */
#pragma once

#include "plan/plan.h"
#include "store/store.h"

enum { WSC_MOST_LISTED_DOUBTS = 200 };

typedef struct {
    char *name; /* the scenario may have lost the service */
    double calls, unanswered, spend;
    double timed_calls, seconds;
} WscAccount;

typedef struct {
    char *id, *service, *detail;
    double at;
} WscDoubtfulRun;

typedef struct {
    double runs, goals, given_up, in_doubt, unfinished;
    double spend;
    double first, last;  /* seconds since 1970 */
    GPtrArray *accounts; /* of WscAccount, the dearest first */
    GArray *doubts;      /* of WscDoubtfulRun, the oldest ones */
    /* For each edge of the plan, the calls that took it. A run counts until it leaves the plan. */
    double *counted;
    double strays; /* runs that left it */
} WscLedger;

/* NULL after a failure. */
WscLedger *wsc_ledger_read(WscStore *store, const WscPlan *plan, WscDiags *diags);
void wsc_ledger_free(WscLedger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscLedger, wsc_ledger_free)
