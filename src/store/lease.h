/* A driver's standing among the others: its lease, its peers, and the lessons that they share. All
 * of it is brought up to date by the rounds that are ticks. */
#pragma once

#include "store/round.h"

typedef struct {
    double seconds;
    /* Both clocks count: one stands still while the machine sleeps, and the other can be set. */
    double asked, asked_wall; /* when the latest renewal was sent */
    double until, until_wall;
    /* Grows when the lease is regained after a lapse, in which any run may have been taken over. */
    int64_t term;
    double dismiss_from;

    char *note;
    GArray *dead;   /* ids of drivers whose processes are gone */
    GString *peers; /* as they were last told */
} WscLease;

void wsc_lease_init(WscLease *lease, double seconds);
void wsc_lease_clear(WscLease *lease);

bool wsc_lease_holds(const WscLease *lease);
/* Seconds from one tick to the next. */
double wsc_lease_tick_interval(const WscLease *lease);

/* Makes the round a tick, just before it is sent. */
void wsc_lease_ask(WscLease *lease, WscRound *round);
/* After a tick's commit. */
void wsc_lease_renew(WscLease *lease, const WscRound *round);
/* Tells the tick's peers if they differ from the last, and says whether they did. */
bool wsc_lease_tell_peers(WscLease *lease, const WscRound *round,
                          const WscJournalSettings *settings);
