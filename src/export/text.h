/* The plan as text: JSON for programs, and a list of steps for people. */
#pragma once

#include "export/export.h"

bool wsc_export_json(const WscExport *export, GString *out, WscDiags *diags);

/* What the plan costs, then its first steps, each with where its outcomes lead. */
void wsc_append_steps(const WscExport *export, GString *out);
