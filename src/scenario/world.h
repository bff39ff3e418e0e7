/* How services really behave, for the mock and the simulator. */
#pragma once

#include "scenario/scenario.h"

/* Its scenario has the real one's variables, services and outcomes, under the same numbers. */
typedef struct {
    int64_t first_run;
    const WscScenario *scenario;
} WscEra;

typedef struct {
    WscArena *arena;
    int era_count;
    WscEra *eras; /* by first_run, from 0 */
} WscWorld;

/* With a NULL path, the world is as the scenario states it. The scenario must outlive the world.
 * NULL after errors. */
WscWorld *wsc_world_load(const WscScenario *scenario, const char *path, WscDiags *diags);
void wsc_world_free(WscWorld *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscWorld, wsc_world_free)

/* The number of the era in force for a run. */
int wsc_world_era(const WscWorld *world, int64_t run);
