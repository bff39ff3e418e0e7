/* Keeps a WscExperience in step with a store's log of lessons. */
#pragma once

#include "learn/experience.h"
#include "store/store.h"

typedef struct WscMemory WscMemory;

/* Fills an empty experience with what the store has learned. Both are borrowed. NULL after a
 * failure. */
WscMemory *wsc_memory_load(WscStore *store, const WscScenario *scenario, WscExperience *experience,
                           WscDiags *diags);
void wsc_memory_free(WscMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscMemory, wsc_memory_free)

/* For the settings of a journal on the same store: the experience then takes what other processes
 * learn, and the log is compacted as it grows. */
WscLogReader *wsc_memory_reader(WscMemory *memory);

/* Outside a journal: stores lessons that the experience has not taken, and has it take them. */
bool wsc_memory_teach(WscMemory *memory, const char *lessons, WscDiags *diags);
