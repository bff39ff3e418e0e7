#include "base/arena.h"

#include <stdbool.h>
#include <string.h>

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20, ALIGNMENT = 8 };

typedef struct {
    void *object;
    GDestroyNotify destroy;
} Owned;

struct WscArena {
    GArray *owned;
    char *next;
    size_t room;
    size_t block_size;
};

WscArena *wsc_arena_new(void) {
    WscArena *arena = g_new0(WscArena, 1);
    arena->owned = g_array_new(false, false, sizeof(Owned));
    arena->block_size = FIRST_BLOCK;
    return arena;
}

void wsc_arena_free(WscArena *arena) {
    if (!arena)
        return;
    for (size_t i = arena->owned->len; i-- > 0;) {
        const Owned *owned = &g_array_index(arena->owned, Owned, i);
        owned->destroy(owned->object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *wsc_arena_adopt(WscArena *arena, void *object, GDestroyNotify destroy) {
    if (object) {
        Owned owned = {object, destroy};
        g_array_append_val(arena->owned, owned);
    }
    return object;
}

void *wsc_arena_alloc(WscArena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (!g_size_checked_mul(&bytes, count, size) || bytes > arena->block_size / 4)
        return wsc_arena_adopt(arena, g_malloc0_n(count, size), g_free);
    bytes = (MAX(bytes, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->room) {
        arena->block_size = MIN(2 * arena->block_size, (size_t)LARGEST_BLOCK);
        arena->next = wsc_arena_adopt(arena, g_malloc0(arena->block_size), g_free);
        arena->room = arena->block_size;
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return memory;
}

void *wsc_arena_copy(WscArena *arena, const void *bytes, size_t length) {
    void *copy = wsc_arena_alloc(arena, length + 1, 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *wsc_arena_text(WscArena *arena, const char *text) {
    return wsc_arena_copy(arena, text, strlen(text));
}

char *wsc_arena_printf(WscArena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return wsc_arena_text(arena, text);
}
