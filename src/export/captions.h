/* The words on a picture of a plan. The caller frees each. */
#pragma once

#include "export/export.h"

/* "expected cost 37.5, reaches the goal in 98% of runs" */
char *wsc_plan_caption(const WscExport *export);
/* "cost 2, 0.7 calls a run", for a call that a run makes so often. */
char *wsc_call_caption(const WscExport *export, int service, double traffic);

/* For each edge of the plan, from the start. */
double *wsc_export_traffic(const WscExport *export);
