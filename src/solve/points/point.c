#include "solve/points/point.h"

WscBench wsc_bench_new(WscPomdp *pomdp, const WscKernels *kernels, const GPtrArray *points) {
    return (WscBench){
        .pomdp = pomdp,
        .kernels = kernels,
        .points = points,
        .arena = wsc_arena_new(),
        .after = g_array_new(false, false, sizeof(double)),
        .terms = g_array_new(false, false, sizeof(WscLaneTerm)),
        .figures = g_array_new(false, false, sizeof(float)),
    };
}

void wsc_bench_clear(WscBench *bench) {
    wsc_arena_free(bench->arena);
    g_array_unref(bench->after);
    g_array_unref(bench->terms);
    g_array_unref(bench->figures);
}

void *wsc_bench_alloc(WscBench *bench, size_t count, size_t size) {
    bench->bytes += count * size;
    return wsc_arena_alloc(bench->arena, count, size);
}

double wsc_bench_forward(WscBench *bench, const WscTurn *turn, const double *before,
                         const double **after) {
    int size = wsc_pomdp_block(bench->pomdp, turn->block)->size;
    double *belief = wsc_scratch(bench->after, size);
    *after = belief;
    bench->work += 20 + turn->arc_count + size / 2;
    return wsc_turn_forward(bench->pomdp, turn, before, belief);
}
