#include "solve/points/lanes.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Fills the unused columns of the last tile, so that no scan picks them. */
#define PADDING 1e37F
#define LARGEST 1e36
#define SMALLEST 1e-30

static float *cell(const WscLanes *lanes, int column, int row) {
    return lanes->cells + ((size_t)(column / WSC_LANES) * lanes->rows + row) * WSC_LANES +
           column % WSC_LANES;
}

static void pad(WscLanes *lanes, int from) {
    for (int row = 0; row < lanes->rows; row++)
        for (int column = from; column < wsc_lanes_padded(lanes->count); column++)
            *cell(lanes, column, row) = PADDING;
}

size_t wsc_lanes_add(WscLanes *lanes) {
    size_t tile = (size_t)lanes->rows * WSC_LANES * sizeof(float);
    int had = lanes->tile_room;
    if (lanes->count == had * WSC_LANES) {
        lanes->tile_room += had / 2 + 1;
        float *cells = aligned_alloc(WSC_LANES * sizeof(float), lanes->tile_room * tile);
        if (!cells)
            g_error("out of memory");
        if (had > 0)
            memcpy(cells, lanes->cells, had * tile);
        free(lanes->cells);
        lanes->cells = cells;
    }
    if (lanes->count++ % WSC_LANES == 0)
        pad(lanes, lanes->count);
    return (lanes->tile_room - had) * tile;
}

void wsc_lanes_set(WscLanes *lanes, int column, int row, double value) {
    *cell(lanes, column, row) = fabs(value) < SMALLEST ? 0 : (float)CLAMP(value, -LARGEST, LARGEST);
}

void wsc_lanes_filter(WscLanes *lanes, const bool *keep) {
    int kept = 0;
    for (int column = 0; column < lanes->count; column++) {
        if (!keep[column])
            continue;
        for (int row = 0; row < lanes->rows && kept < column; row++)
            *cell(lanes, kept, row) = *cell(lanes, column, row);
        kept++;
    }
    lanes->count = kept;
    pad(lanes, kept);
}

void wsc_lanes_clear(WscLanes *lanes) {
    free(lanes->cells);
}

#define KERNEL(name) portable_##name
#define NAME "portable"
#define TARGET
#define WIDTH 4
#define CHOOSE(mask, a, b) ((Floats)(((Mask)(a) & (mask)) | ((Mask)(b) & ~(mask))))
#define LESSER(a, b) CHOOSE((a) < (b), a, b)
#define GREATER(a, b) CHOOSE((a) > (b), a, b)
#define ANY_AT_MOST(a, b) (((a) <= (b))[0] | ((a) <= (b))[1] | ((a) <= (b))[2] | ((a) <= (b))[3])
#include "solve/points/kernels.h"

#ifdef __x86_64__
#define KERNEL(name) avx2_##name
#define NAME "AVX2"
#define TARGET __attribute__((target("avx2")))
#define WIDTH 8
#define LESSER _mm256_min_ps
#define GREATER _mm256_max_ps
#define ANY_AT_MOST(a, b) _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ))
#include "solve/points/kernels.h"

#define KERNEL(name) avx512_##name
#define NAME "AVX-512"
#define TARGET __attribute__((target("avx512f")))
#define WIDTH 16
#define LESSER _mm512_min_ps
#define GREATER _mm512_max_ps
#define ANY_AT_MOST(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)
#include "solve/points/kernels.h"
#endif

const WscKernels *wsc_kernels(int rank) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && rank-- == 0)
        return &avx512_kernels;
    if (__builtin_cpu_supports("avx2") && rank-- == 0)
        return &avx2_kernels;
#endif
    return rank == 0 ? &portable_kernels : NULL;
}
