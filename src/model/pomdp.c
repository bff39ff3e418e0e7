#include "model/pomdp.h"

#include <string.h>

/* Below this, the inverse of a weight could overflow. */
#define NEGLIGIBLE 1e-290

WscPomdp *wsc_pomdp_new(void) {
    WscArena *arena = wsc_arena_new();
    WscPomdp *pomdp = wsc_arena_new0(arena, WscPomdp, 1);
    pomdp->arena = arena;
    pomdp->blocks = wsc_arena_adopt(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    return pomdp;
}

void wsc_pomdp_free(WscPomdp *pomdp) {
    if (pomdp)
        wsc_arena_free(pomdp->arena);
}

WscBlock *wsc_pomdp_add_block(WscPomdp *pomdp, int size) {
    WscBlock *block = wsc_arena_new0(pomdp->arena, WscBlock, 1);
    block->size = size;
    block->relaxation = WSC_NONE;
    g_ptr_array_add(pomdp->blocks, block);
    return block;
}

double wsc_turn_forward(const WscPomdp *pomdp, const WscTurn *turn, const double *before,
                        double *after) {
    int size = wsc_pomdp_block(pomdp, turn->block)->size;
    memset(after, 0, size * sizeof *after);
    double sum = 0;
    for (const WscArc *arc = turn->arcs, *end = arc + turn->arc_count; arc < end; arc++) {
        double weight = before ? before[arc->from] * arc->weight : arc->weight;
        after[arc->to] += weight;
        sum += weight;
    }
    if (sum < NEGLIGIBLE)
        return 0;
    double scale = 1 / sum;
    for (int s = 0; s < size; s++)
        after[s] *= scale;
    return sum;
}

void wsc_turn_backward(const WscTurn *turn, const double *after, double *before) {
    for (const WscArc *arc = turn->arcs, *end = arc + turn->arc_count; arc < end; arc++)
        before[arc->from] += arc->weight * after[arc->to];
}
