/* Where a run stands, and the plain rules for moving on. Solvers have packed forms of their own;
 * this one is the reference that runs and the evaluator follow. */
#pragma once

#include "model/model.h"

typedef struct WscBelief WscBelief;

typedef enum { WSC_GOING_ON, WSC_GOAL, WSC_GAVE_UP, WSC_IN_DOUBT } WscEnding;

/* goal, gave_up or in_doubt. */
const char *wsc_ending_name(WscEnding ending);

enum { WSC_DROPPED = -1 };

typedef struct {
    const WscModel *model;
    int32_t *values; /* room for every variable; only the visible ones mean anything */
    int32_t *used;   /* for each service: calls made, or WSC_DROPPED */
    int calls;
    int calls_left;    /* until the horizon, or WSC_UNLIMITED */
    bool stranded;     /* an in_doubt that the scenario does not handle has ended the run */
    WscBelief *belief; /* NULL without hidden variables */
} WscPosition;

WscPosition *wsc_position_new(const WscModel *model);
WscPosition *wsc_position_copy(const WscPosition *position);
/* Back to the start. */
void wsc_position_reset(WscPosition *position);
void wsc_position_free(WscPosition *position);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscPosition, wsc_position_free)

/* The ending that the rules force here, or WSC_GOING_ON. */
WscEnding wsc_position_ending(const WscPosition *position);
/* The ending that stopping here would be. */
WscEnding wsc_position_stop(const WscPosition *position);
bool wsc_position_allows(const WscPosition *position, int service);

/* What stopping here costs: nothing at the goal. */
double wsc_position_stop_cost(const WscPosition *position);
/* Fills in the chance of each outcome of a call. Returns its expected cost, with that of its
 * outcome and the price of its time. */
double wsc_position_chances(const WscPosition *position, const WscOdds *odds, int service,
                            double *chances);

/* Moves on by one call. Returns its stated or learned cost, without the price of time; where that
 * depends on hidden state, the expected one given the outcome. */
double wsc_position_advance(WscPosition *position, const WscOdds *odds, int service, int outcome);
