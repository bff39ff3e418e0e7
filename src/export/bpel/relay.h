/* How a process talks to the gateway. Any of its messages may be sent again: the gateway answers a
 * repeat from its journal. */
#pragma once

#include "export/bpel/routes.h"

/* Declares the partner and its messages. */
void wsc_bpel_relay_setup(const WscRoutes *routes, WscDraft *draft);

/* Appends a scope that takes the same step again while the gateway fails, and stops the run when
 * it goes on failing or refuses. Returns the choice on the step, which is inside. */
xmlNode *wsc_bpel_relay_guard(WscDraft *draft, xmlNode *sequence);

/* Each appends activities to a sequence. service is an expression for a label. The outcome of a
 * call is left in the reply. */
void wsc_bpel_relay_begin(WscDraft *draft, xmlNode *sequence, const char *first);
void wsc_bpel_relay_call(WscDraft *draft, xmlNode *sequence, const char *name, const char *service);
/* Has the gateway end the run by the cheapest way out, so that clean-up still happens. */
void wsc_bpel_relay_hand_over(WscDraft *draft, xmlNode *sequence);
void wsc_bpel_relay_end(WscDraft *draft, xmlNode *sequence);

/* For a call with effects: from here on, a run that stops short of an ending is in doubt. */
void wsc_bpel_relay_risk(WscDraft *draft, xmlNode *parent);
