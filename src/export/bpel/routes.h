/* Who makes each call of a plan: the engine itself, or the gateway for it. */
#pragma once

#include "export/bpel/draft.h"
#include "export/export.h"
#include "export/wire.h"
#include "scenario/wsdl.h"

/* A SOAP port that the engine calls itself. */
typedef struct {
    const char *name; /* of its link, its prefix and its folder in the package */
    const char *file; /* its WSDL in the package */
    const WscWsdl *wsdl;
    const WscWsdlOperation *port; /* any of its operations */
    const char *address;
} WscPartner;

typedef enum { WSC_UNUSED, WSC_BY_GATEWAY, WSC_BY_ENGINE } WscWay;

typedef struct {
    WscWay way;
    /* Of a SOAP call that the engine makes; NULL for a local decision. */
    const WscPartner *partner;
    const WscWsdlOperation *operation;
} WscRoute;

typedef struct {
    const WscExport *export;
    const WscScenario *scenario;
    const WscPlan *plan;
    WscBpelVersion version;
    WscArena *arena;
    const WscLabels *labels;
    const char *name, *namespace; /* of the process */

    WscRoute *of; /* for each service */
    GPtrArray *partners;
    bool has_gateway;
} WscRoutes;

/* The engine makes each SOAP call that it can make as a run would; a note says why another goes
 * through the gateway. NULL after errors. */
WscRoutes *wsc_routes_new(const WscExport *export, WscBpelVersion version, WscDiags *diags);
void wsc_routes_free(WscRoutes *routes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscRoutes, wsc_routes_free)

bool wsc_routes_any(const WscRoutes *routes, WscWay way);
/* Where a service that goes this way saves a value under the name; or NULL. */
const WscSave *wsc_routes_save(const WscRoutes *routes, WscWay way, const char *name);

/* The path of one of a WSDL's files from the WSDL's folder, or NULL if it lies outside. The caller
 * frees it. */
char *wsc_path_beside_wsdl(const WscWsdl *wsdl, int file);
