/* What an exported process and the gateway agree on. schemas/gateway.xsd has their messages. */
#pragma once

#include "export/names.h"
#include "scenario/scenario.h"

#define WSC_DEFAULT_GATEWAY "http://127.0.0.1:8400/"
#define WSC_GATEWAY_NAMESPACE "urn:wsc-gateway"

/* The gateway's outcomes that belong to no service. No label has a hyphen, so none is the same. */
#define WSC_BEGUN "run-begun"
#define WSC_ENDED "run-ended"
#define WSC_REFUSED "request-refused"
/* In the place of a service: the gateway is to end the run, which has made too many calls. */
#define WSC_WAY_OUT "way-out"

/* The ASCII names by which a process knows services and their outcomes. */
typedef struct {
    const WscScenario *scenario;
    WscArena *arena;
    const char **services;
    const char ***outcomes; /* for each service */
} WscLabels;

WscLabels *wsc_labels_new(const WscScenario *scenario);
void wsc_labels_free(WscLabels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscLabels, wsc_labels_free)

/* Each is WSC_NONE for an unknown label. */
int wsc_labels_service(const WscLabels *labels, const char *label);
int wsc_labels_outcome(const WscLabels *labels, int service, const char *label);

/* Whether the process waits out a service's delay; else the gateway does. An engine gives up on a
 * partner that is silent for long, and some cannot wait for less than a second. */
static inline bool wsc_process_waits(const WscService *service) {
    return service->delay >= 1;
}

/* A digest of the rules that a plan obeys: RULES-INPUTS. Its second part covers what those rules
 * make of the inputs. Costs, odds, requests and matches are in neither. */
enum { WSC_FIT_PART = 12 };
typedef struct {
    char text[2 * WSC_FIT_PART + 2];
} WscFit;

WscFit wsc_fit(const WscScenario *scenario, json_object *inputs);
/* Whether the rules read this input, so that a plan made for one value may be wrong for another. */
bool wsc_fit_reads(const WscScenario *scenario, const WscInput *input);

/* urn:wsc:NAME. The caller frees it. */
char *wsc_process_namespace(const WscScenario *scenario);
/* The element for an input or an output: its name, with _xHHHH_ for each character that is not
 * ASCII, which Virtuoso garbles, or that an XML name cannot have. The caller frees it. */
char *wsc_element_name(const char *name);
