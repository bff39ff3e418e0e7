/* The inputs of one run, checked against what the scenario declares. */
#pragma once

#include "scenario/scenario.h"

typedef enum {
    WSC_INPUTS_TYPED = 0,           /* from JSON */
    WSC_INPUTS_TEXT = 1 << 0,       /* from -i, CSV or XML: each value is text, read by its type */
    WSC_INPUTS_PARTIAL = 1 << 1,    /* for planning: only those that shape the plan are required */
    WSC_INPUTS_ONLY_GIVEN = 1 << 2, /* none is required, and no default is filled in */
} WscInputFlags;

/* A new object of the declared inputs, in their order, with defaults filled in. NULL after
 * reporting, at place, each input that is missing, unknown or of the wrong type. */
json_object *wsc_inputs_resolve(const WscScenario *scenario, json_object *given,
                                WscInputFlags flags, WscPlace place, WscDiags *diags);
