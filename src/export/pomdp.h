/* The model in Cassandra's .pomdp format, with costs as negative rewards. */
#pragma once

#include "export/export.h"

bool wsc_export_pomdp(const WscExport *export, GString *out, WscDiags *diags);
