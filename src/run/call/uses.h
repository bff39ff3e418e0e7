/* Where a scenario's runs use expressions: in requests, in reading replies and in the output. */
#pragma once

#include "scenario/scenario.h"

/* request may be NULL. */
void wsc_request_walk(const WscRequest *request, WscExprVisitor *visit, void *data);
/* Every match, save and billed. */
void wsc_answers_walk(const WscService *service, WscExprVisitor *visit, void *data);
void wsc_uses_walk(const WscScenario *scenario, WscExprVisitor *visit, void *data);

/* Whether the value depends on the reply. */
bool wsc_expr_reads_reply(const WscExpr *expr);
