/* The plan graph in Graphviz's language. */
#pragma once

#include "export/export.h"

bool wsc_export_dot(const WscExport *export, GString *out, WscDiags *diags);
