/* A decision process written out in full, and solved by policy iteration. This is how the solver
 * gets through cycles. */
#pragma once

#include "solve/mdp/budget.h"

typedef struct WscTable WscTable;

WscTable *wsc_table_new(void);
void wsc_table_free(WscTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscTable, wsc_table_free)

/* Each state is followed by its actions, and each action by its steps. It is fastest if states
 * come after those that they lead to. */
void wsc_table_add_state(WscTable *table, double price_of_stopping);
void wsc_table_add_action(WscTable *table, int name, double cost);
void wsc_table_add_step(WscTable *table, int state, double chance);
/* A step out of the table, to something of known value. */
void wsc_table_add_exit(WscTable *table, double value, double chance);

/* Gives each state's value, and the name of its action or WSC_NONE to stop, under a policy that
 * surely ends. False if the budget ran out before that policy was the best. */
bool wsc_table_solve(const WscTable *table, WscBudget *budget, double *values, int *names);
