/* The runs that a journal holds, and what they have yet to write. */
#pragma once

#include "store/lease.h"

typedef struct {
    const WscLease *lease;
    GHashTable *all; /* by id and epoch */
    GPtrArray *unwritten;
    struct event *launch; /* made active when there is something to write */
} WscClaims;

void wsc_claims_init(WscClaims *claims, const WscLease *lease, struct event *launch);
/* Frees every claim. */
void wsc_claims_clear(WscClaims *claims);

/* NULL if the run is held here already, at that epoch. */
WscClaim *wsc_claims_add(WscClaims *claims, const WscRunRow *row);

/* Moves what is unwritten into the round: the first so many claims, and all that are released. */
void wsc_claims_collect(WscClaims *claims, WscRound *round, guint most);
/* After the round's commit: calls back those who wait for it. */
void wsc_claims_confirm(WscClaims *claims, const WscRound *round);
