/* Numbers distinct byte strings 0, 1, 2, ... in the order in which they first come. */
#pragma once

#include <glib.h>

typedef struct WscInterner WscInterner;

WscInterner *wsc_interner_new(void);
void wsc_interner_free(WscInterner *interner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscInterner, wsc_interner_free)

/* Forgets every key, and keeps the memory. */
void wsc_interner_clear(WscInterner *interner);

/* The key's number. A new key gets the count of those before it. */
int wsc_intern(WscInterner *interner, const void *key, size_t size);
/* The key's number, or -1. */
int wsc_interner_find(const WscInterner *interner, const void *key, size_t size);

int wsc_interner_count(const WscInterner *interner);
/* Aligned for words, and valid until the next key is added. */
const void *wsc_interner_key(const WscInterner *interner, int number);
size_t wsc_interner_bytes(const WscInterner *interner);
