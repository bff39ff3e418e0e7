/* What a run believes about the hidden variables: Bayes' rule, as in equation 1 of Wang et al.
 * Variables that no call ties together are independent, so each factor has a table of its own.
 *
 * Everywhere, values is the state before the call, of which only the visible part is read. */
#pragma once

#include "model/model.h"

typedef struct WscBelief WscBelief;

/* The prior; NULL for a model without hidden variables. */
WscBelief *wsc_belief_new(const WscModel *model);
/* These three take NULL. */
WscBelief *wsc_belief_copy(const WscBelief *belief);
void wsc_belief_reset(WscBelief *belief);
void wsc_belief_free(WscBelief *belief);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscBelief, wsc_belief_free)

/* Takes in an outcome and its sets. Returns the expected cost of the call given that outcome,
 * without the price of time. An outcome that the belief rules out is taken at its word: the
 * states that allow it share the belief, and if there is none it teaches nothing. */
double wsc_belief_update(WscBelief *belief, const WscOdds *odds, const int32_t *values, int service,
                         int outcome);

/* Fills in the chance of each outcome of a service. Returns the expected cost of the call, with
 * that of its outcome and the price of its time. */
double wsc_belief_chances(const WscBelief *belief, const WscOdds *odds, const int32_t *values,
                          int service, double *chances);
double wsc_belief_give_up(const WscBelief *belief, const int32_t *values);

/* The chance of each state of each factor, laid out as model/hidden.h says. */
const double *wsc_belief_table(const WscBelief *belief);

double wsc_belief_marginal(const WscBelief *belief, int variable, int value);
/* "tiger: left 85%; door: open 60%": the likeliest values of the variables that a service reads
 * or sets, or of all for WSC_NONE. It may be empty. The caller frees it. */
char *wsc_belief_text(const WscBelief *belief, int service);

/* For each joint value of the factor that holds variable, if its chance is above 0: writes the
 * group's variables into values, and calls visit. */
typedef void WscBeliefVisitor(double chance, void *data);
void wsc_belief_each(const WscBelief *belief, int variable, int32_t *values,
                     WscBeliefVisitor *visit, void *data);

typedef struct {
    const int32_t *values;
    int service, outcome;
} WscPastCall;

/* Hindsight on a whole run: for each call in turn, the chance that it was made in each situation
 * of its service, given all outcomes. truth, if not NULL, has for each variable the value that it
 * had at the end, or WSC_NONE. The figures of one call follow those of the call before.
 * The caller frees the result. */
double *wsc_belief_hindsight(const WscModel *model, const WscOdds *odds, const WscPastCall *calls,
                             int call_count, const int32_t *truth);
