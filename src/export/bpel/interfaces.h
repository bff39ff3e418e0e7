/* The files beside a process: its own WSDL, those of its partners, and the engine's descriptor. */
#pragma once

#include "export/bpel/routes.h"

bool wsc_bpel_add_interfaces(const WscRoutes *routes, GPtrArray *package, WscDiags *diags);
void wsc_bpel_add_descriptor(const WscRoutes *routes, GPtrArray *package);
