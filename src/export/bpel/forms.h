/* The calls of a plan, as branches of the choice that a process makes on its next step. */
#pragma once

#include "export/bpel/routes.h"

/* Each returns the name of the first step. */

/* A branch for each call in the plan, with comments. */
const char *wsc_bpel_readable_form(const WscRoutes *routes, WscDraft *draft, xmlNode *choice);
/* One branch, which looks the step up in a table. */
const char *wsc_bpel_table_form(const WscRoutes *routes, WscDraft *draft, xmlNode *choice);
