/* Where a scenario's runs use expressions: in requests, in reading replies and in the output. */
#pragma once

#include "scenario/scenario.h"

/* Leaves out the services that are switched off. */
void wsc_uses_walk(const WscScenario *scenario, WscExprVisitor *visit, void *data);
/* Whether any match, save or billed reads the bare word `name`. */
bool wsc_answers_read(const WscService *service, const char *name);

/* Whether the value depends on the reply. */
bool wsc_expr_reads_reply(const WscExpr *expr);
