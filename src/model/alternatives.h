/* Some scenarios are a choice among alternatives, such as suppliers: sets of services that share
 * no state, and each of which can only reach the goal on its own. */
#pragma once

#include "model/position.h"

/* For each alternative, whether it holds each service. There is just one if the scenario does not
 * fall apart from this position. */
GPtrArray *wsc_alternatives(const WscPosition *from);
