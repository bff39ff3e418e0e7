/* What the plans that runs follow cost at the true odds, beyond the optimum. */
#pragma once

#include "run/machine.h"

typedef struct WscReferee WscReferee;

/* truth is borrowed: its stated odds are the true ones. NULL if planning fails. */
WscReferee *wsc_referee_new(WscProblem *truth, WscDiags *diags);
void wsc_referee_free(WscReferee *referee);

/* After each wsc_run_next, with the service that it asked for. */
void wsc_referee_watch(WscReferee *referee, const WscRun *run, int service, WscDiags *diags);
/* After the ending. Where the plan might never have ended, or SARSA met hidden state, the
 * run's own cost takes the place of the plan's. */
double wsc_referee_regret(const WscReferee *referee, double cost);

/* Kullback-Leibler divergence of a service's estimated outcomes from its true ones, in bits. It is
 * the mean over the situations. */
double wsc_divergence(const WscModel *truth, const WscModel *model, const WscOdds *odds,
                      int service);
