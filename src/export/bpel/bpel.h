/* A plan as a BPEL package: process.bpel, its WSDLs and the engine's descriptor. */
#pragma once

#include "export/export.h"

bool wsc_export_bpel4ws(const WscExport *export, GPtrArray *package, WscDiags *diags);
bool wsc_export_wsbpel(const WscExport *export, GPtrArray *package, WscDiags *diags);
