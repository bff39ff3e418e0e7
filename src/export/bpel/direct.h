/* A call that the engine makes itself: a SOAP call, or a local decision. */
#pragma once

#include "export/bpel/routes.h"

/* Appends to a sequence the activities that make the call, leave its label in the variable
 * `outcome` and add it to the steps. No fault gets out of them. */
void wsc_bpel_direct_call(const WscRoutes *routes, WscDraft *draft, xmlNode *sequence, int service);
