/* What a process without a gateway does in its place at the start and the end of a run. */
#pragma once

#include "export/bpel/routes.h"

/* Each appends one activity. */

/* Ends the run as invalid, or else has it go on to the first step. */
void wsc_bpel_check_inputs(const WscRoutes *routes, WscDraft *draft, xmlNode *parent,
                           const char *first);
void wsc_bpel_fill_output(const WscRoutes *routes, WscDraft *draft, xmlNode *parent);
