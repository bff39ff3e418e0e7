/* Tables of vectors, laid out so that one instruction works on many of them, and the loops that
 * scan them. Scans use single precision and only pick candidates: bounds are computed in double
 * precision from what they pick. Every instruction set gives the same bits. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { WSC_LANES = 16 };

/* Each vector is a column. A tile holds WSC_LANES columns, row after row. */
typedef struct {
    int rows, count, tile_room;
    float *cells;
} WscLanes;

/* Adds a column, to be filled with wsc_lanes_set. Returns the bytes that this allocated. */
size_t wsc_lanes_add(WscLanes *lanes);
void wsc_lanes_set(WscLanes *lanes, int column, int row, double value);
/* Keeps the columns of which keep holds, in their order. */
void wsc_lanes_filter(WscLanes *lanes, const bool *keep);
void wsc_lanes_clear(WscLanes *lanes);

static inline int wsc_lanes_padded(int count) {
    return (count + WSC_LANES - 1) / WSC_LANES * WSC_LANES;
}

typedef struct {
    int row;
    float weight;
} WscLaneTerm;

/* The first three write a figure for each column to out, which has room for a whole number of
 * tiles, and return the least of them. */
typedef struct {
    const char *name;
    /* The sum of the terms, from the tile of column first on. */
    float (*sums)(const WscLanes *lanes, int first, const WscLaneTerm *terms, int count,
                  float *out);
    /* The greatest of the terms; it may stop at any that is above enough. */
    float (*peaks)(const WscLanes *lanes, const WscLaneTerm *terms, int count, float enough,
                   float *out);
    /* One row, divided by a figure for each column. */
    float (*quotients)(const WscLanes *lanes, int row, const float *divisors, float *out);
    /* The last place from first up to end whose figure is at most limit, or -1. */
    int (*last_at_most)(const float *figures, int first, int end, float limit);
    double (*dot)(const double *a, const double *b, int size);
} WscKernels;

/* Those that this processor can run, the fastest first and the portable ones last; then NULL. */
const WscKernels *wsc_kernels(int rank);
