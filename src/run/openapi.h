/* The OpenAPI description of the server, with the scenario's own inputs. */
#pragma once

#include "scenario/scenario.h"

json_object *wsc_openapi(const WscScenario *scenario, bool needs_token);
