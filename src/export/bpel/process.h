/* The process itself. BPEL has no jumps, so a plan becomes a loop that takes one step at a time. */
#pragma once

#include "export/bpel/routes.h"

WscDraft *wsc_bpel_process(const WscRoutes *routes, bool as_table);
