#include "run/memory.h"

#include <string.h>

/* A snapshot is due once the lessons after the last take longer to read than it does. */
enum { FEWEST_BYTES_TO_FOLD = 8192 };

struct WscMemory {
    WscStore *store;
    WscExperience *experience;
    /* The experience runs ahead of the log by this process's latest lessons, and took them in
     * another order. Snapshots come from this one, which is exactly the fold of the log. */
    WscExperience *fold;
    size_t snapshot_bytes, later_bytes;
    WscLogReader reader;
};

static bool restart(void *data, const char *snapshot, WscDiags *diags) {
    WscMemory *memory = data;
    size_t length = strlen(snapshot);
    memory->snapshot_bytes = length;
    memory->later_bytes = 0;
    if (!wsc_experience_restore(memory->fold, snapshot, length, diags))
        return false;
    wsc_experience_assign(memory->experience, memory->fold);
    return true;
}

static bool take_lessons(void *data, const char *lessons, bool own, WscDiags *diags) {
    WscMemory *memory = data;
    size_t length = strlen(lessons);
    memory->later_bytes += length;
    return wsc_experience_absorb(memory->fold, lessons, length, diags) &&
           (own || wsc_experience_absorb(memory->experience, lessons, length, diags));
}

static char *snapshot_if_due(void *data) {
    WscMemory *memory = data;
    if (memory->later_bytes < MAX(memory->snapshot_bytes, FEWEST_BYTES_TO_FOLD))
        return NULL;
    char *snapshot = wsc_experience_snapshot(memory->fold);
    memory->snapshot_bytes = strlen(snapshot);
    memory->later_bytes = 0;
    return snapshot;
}

WscMemory *wsc_memory_load(WscStore *store, const WscScenario *scenario, WscExperience *experience,
                           WscDiags *diags) {
    g_autoptr(WscMemory) memory = g_new0(WscMemory, 1);
    memory->store = store;
    memory->experience = experience;
    memory->fold = wsc_experience_new(scenario);
    memory->reader = (WscLogReader){
        .restart = restart, .lessons = take_lessons, .snapshot = snapshot_if_due, .data = memory};
    if (!wsc_store_read_log(store, &memory->reader, diags))
        return NULL;
    return g_steal_pointer(&memory);
}

void wsc_memory_free(WscMemory *memory) {
    if (!memory)
        return;
    wsc_experience_free(memory->fold);
    g_free(memory);
}

WscLogReader *wsc_memory_reader(WscMemory *memory) {
    return &memory->reader;
}

bool wsc_memory_teach(WscMemory *memory, const char *lessons, WscDiags *diags) {
    return wsc_store_append_lessons(memory->store, lessons, diags) &&
           wsc_store_read_log(memory->store, &memory->reader, diags);
}
