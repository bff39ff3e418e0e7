/* The model in the language of the PRISM model checker, so that anyone can check the optimum. It is
 * written from the scenario's plain rules, with none of the solver's shortcuts. */
#pragma once

#include "export/export.h"

bool wsc_export_prism(const WscExport *export, GString *out, WscDiags *diags);
