/* What holds for every exported process, whatever its language. */
#pragma once

#include "export/export.h"

/* Checks the URLs that will stand in the package, and notes where the process differs from a run.
 */
bool wsc_process_caveats(const WscExport *export, WscDiags *diags);

/* The calls after which a process stops a run; WSC_UNLIMITED if no run can get that far. */
int wsc_process_call_limit(const WscPlan *plan);

/* The status of a run that stops before its first call. With an id, an earlier try of the same run
 * may have had effects. */
WscEnding wsc_process_first_status(const WscScenario *scenario);
