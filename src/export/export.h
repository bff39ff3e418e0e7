/* What every export format is given, and the folder of files that some of them yield. */
#pragma once

#include "solve/solve.h"

typedef enum { WSC_FORM_BY_SIZE, WSC_FORM_READABLE, WSC_FORM_TABLE } WscProcessForm;

typedef struct {
    const WscModel *model;
    const WscOdds *odds;         /* the learned ones */
    const WscSolution *solution; /* with a complete plan; NULL for formats that write the model */

    const char *gateway; /* its URL, or NULL for the default */
    const char *address; /* where an engine will serve the process, or NULL for the default */
    WscProcessForm form;
    bool gateway_only; /* SOAP services too are called through the gateway */
    double discount;   /* of a .pomdp file */
} WscExport;

typedef struct {
    char *name;
    GString *text;
} WscPackageFile;

/* An array of WscPackageFile. */
GPtrArray *wsc_package_new(void);
/* Returns the new file's text, still empty. */
GString *wsc_package_add(GPtrArray *package, const char *name);
/* Makes the folder if need be, and replaces the package's files in it. */
bool wsc_package_write(const GPtrArray *package, const char *folder, WscDiags *diags);
