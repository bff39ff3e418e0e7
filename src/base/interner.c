#include "base/interner.h"

#include "base/random.h"

#include <stdbool.h>
#include <string.h>

enum { FIRST_SLOTS = 64, WORD = sizeof(uint64_t) };

typedef struct {
    uint32_t hash;
    uint32_t entry; /* the key's number + 1; 0 in an empty slot */
} Slot;

typedef struct {
    uint32_t first_word, size;
} Entry;

struct WscInterner {
    Slot *slots; /* open addressing, at most half full */
    size_t slot_count;
    Entry *entries;
    int count;
    uint64_t *words;
    size_t word_count, word_room;
};

WscInterner *wsc_interner_new(void) {
    WscInterner *interner = g_new0(WscInterner, 1);
    interner->slot_count = interner->word_room = FIRST_SLOTS;
    interner->slots = g_new0(Slot, FIRST_SLOTS);
    interner->entries = g_new(Entry, FIRST_SLOTS / 2);
    interner->words = g_new(uint64_t, FIRST_SLOTS);
    return interner;
}

void wsc_interner_free(WscInterner *interner) {
    if (!interner)
        return;
    g_free(interner->slots);
    g_free(interner->entries);
    g_free(interner->words);
    g_free(interner);
}

void wsc_interner_clear(WscInterner *interner) {
    /* A table that one large use left behind would make every small one pay for wiping it. */
    while (interner->slot_count > FIRST_SLOTS && interner->slot_count > 8 * (size_t)interner->count)
        interner->slot_count /= 2;
    memset(interner->slots, 0, interner->slot_count * sizeof(Slot));
    interner->count = 0;
    interner->word_count = 0;
}

static uint32_t hash_of(const char *key, size_t size) {
    uint64_t hash = size, word = 0;
    for (; size >= WORD; key += WORD, size -= WORD) {
        memcpy(&word, key, WORD);
        hash = wsc_mix(hash ^ word);
    }
    if (size) {
        memcpy(&word, key, size);
        hash = wsc_mix(hash ^ word);
    }
    return (uint32_t)hash;
}

/* The slot that holds the key, or the empty one where it belongs. */
static Slot *slot_for(const WscInterner *interner, const void *key, size_t size, uint32_t hash) {
    for (size_t at = hash;; at++) {
        Slot *slot = &interner->slots[at & (interner->slot_count - 1)];
        if (!slot->entry)
            return slot;
        if (slot->hash != hash)
            continue;
        const Entry *entry = &interner->entries[slot->entry - 1];
        if (entry->size == size && memcmp(interner->words + entry->first_word, key, size) == 0)
            return slot;
    }
}

static void grow_slots(WscInterner *interner) {
    size_t count = 2 * interner->slot_count;
    Slot *slots = g_new0(Slot, count);
    for (size_t i = 0; i < interner->slot_count; i++) {
        if (!interner->slots[i].entry)
            continue;
        size_t at = interner->slots[i].hash & (count - 1);
        while (slots[at].entry)
            at = (at + 1) & (count - 1);
        slots[at] = interner->slots[i];
    }
    g_free(interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
    interner->entries = g_renew(Entry, interner->entries, count / 2);
}

int wsc_intern(WscInterner *interner, const void *key, size_t size) {
    uint32_t hash = hash_of(key, size);
    Slot *slot = slot_for(interner, key, size, hash);
    if (slot->entry)
        return (int)slot->entry - 1;

    size_t end = interner->word_count + (size + WORD - 1) / WORD;
    if (end > interner->word_room) {
        interner->word_room = 2 * end;
        interner->words = g_renew(uint64_t, interner->words, interner->word_room);
    }
    memcpy(interner->words + interner->word_count, key, size);
    interner->entries[interner->count++] = (Entry){interner->word_count, size};
    interner->word_count = end;
    *slot = (Slot){hash, interner->count};
    if (2 * (size_t)interner->count == interner->slot_count)
        grow_slots(interner);
    return interner->count - 1;
}

int wsc_interner_find(const WscInterner *interner, const void *key, size_t size) {
    return (int)slot_for(interner, key, size, hash_of(key, size))->entry - 1;
}

int wsc_interner_count(const WscInterner *interner) {
    return interner->count;
}

const void *wsc_interner_key(const WscInterner *interner, int number) {
    return interner->words + interner->entries[number].first_word;
}

size_t wsc_interner_bytes(const WscInterner *interner) {
    return interner->slot_count * sizeof(Slot) + interner->count * sizeof(Entry) +
           interner->word_count * WORD;
}
