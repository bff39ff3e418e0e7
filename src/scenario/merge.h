/* Deep merges: defaults under services, services under providers, scenarios under worlds.
 * Lists, tables of cases and distributions are replaced whole. */
#pragma once

#include "scenario/tree.h"

WscTree wsc_merge_scenario(const WscTree *base, const WscTree *over, WscArena *arena);
WscTree wsc_merge_service(const WscTree *base, const WscTree *over, WscArena *arena);

/* error or in_doubt. */
bool wsc_is_built_in_outcome(const char *name);
