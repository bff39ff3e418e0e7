/* The plan as a BPMN 2.0 process with its diagram. Each call is a service task that asks the
 * gateway, and each outcome a sequence flow. */
#pragma once

#include "export/export.h"

bool wsc_export_bpmn(const WscExport *export, GPtrArray *package, WscDiags *diags);
