/* Finds mistakes in a scenario that loads. Each finding is proved: where a search would take too
 * long, nothing is reported. */
#pragma once

#include "learn/advisor.h"

/* given holds the inputs that the user gave, as text; the scenario must suit any others too.
 * The advisor supplies the plan. */
void wsc_check(const WscScenario *scenario, json_object *given, WscAdvisor *advisor,
               WscDiags *diags);
