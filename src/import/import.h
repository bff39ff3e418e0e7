/* A commented first draft of a scenario, from a description of an API. */
#pragma once

#include "base/diag.h"

typedef struct {
    const char *path;      /* an OpenAPI 3 document, in YAML or JSON, or a WSDL */
    const char *directory; /* where the scenario will be, for the path of a WSDL; or NULL */
    /* The operations to call, in order and ending in NULL. With none, all are listed and the goal
     * is to call one. */
    const char *const *operations;
} WscImport;

bool wsc_import(const WscImport *import, GString *scenario, WscDiags *diags);
