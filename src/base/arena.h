/* Memory with one lifetime: all of it goes when the arena does. */
#pragma once

#include <glib.h>

typedef struct WscArena WscArena;

WscArena *wsc_arena_new(void);
void wsc_arena_free(WscArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscArena, wsc_arena_free)

/* Zeroed, and aligned for pointers and doubles. */
void *wsc_arena_alloc(WscArena *arena, size_t count, size_t size);
#define wsc_arena_new0(arena, Type, count) ((Type *)wsc_arena_alloc(arena, count, sizeof(Type)))

/* A copy that ends in an added zero byte. */
void *wsc_arena_copy(WscArena *arena, const void *bytes, size_t length);
char *wsc_arena_text(WscArena *arena, const char *text);
char *wsc_arena_printf(WscArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Hands the arena an object from elsewhere to destroy. Returns the object. */
void *wsc_arena_adopt(WscArena *arena, void *object, GDestroyNotify destroy);
