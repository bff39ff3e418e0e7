/* A table of past calls, one in each row, as lessons. */
#pragma once

#include "learn/advisor.h"

/* Appends the lessons of a file to log, those with a date last and in its order, and counts them.
 * False after errors in any row. */
bool wsc_past_calls_read(WscAdvisor *advisor, const WscScenario *scenario, const char *path,
                         GString *log, size_t *count, WscDiags *diags);
