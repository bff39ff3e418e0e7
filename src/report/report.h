/* One HTML page on a scenario's plan, runs and experience. It has no script and loads nothing. */
#pragma once

#include "export/export.h"
#include "learn/experience.h"
#include "learn/settings.h"
#include "store/store.h"

/* False after a failure. */
bool wsc_report_page(const WscExport *export, WscStore *store, const WscExperience *experience,
                     WscLearner learner, GString *out, WscDiags *diags);
