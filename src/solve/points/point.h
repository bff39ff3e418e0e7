/* What the parts of the point-based solver share. It keeps two bounds on the least cost of every
 * belief: a floor (floor.h), and a ceiling made of real policies (ceiling.h). Both are tightened
 * at the same points. Each writes only its own members, so the two can work at the same time. */
#pragma once

#include "model/pomdp.h"
#include "solve/points/lanes.h"

typedef struct WscSupport WscSupport;

/* The best known policy for a belief, among the first `seen`. */
typedef struct {
    int32_t policy, seen;
} WscPick;

/* A move at a point. */
typedef struct {
    double noted_floor; /* a copy for the ceiling, made while neither side works */
    WscPick *picks;     /* the ceiling's, for each turn */

    double floor;
    double base;          /* what the corners alone give */
    WscSupport *supports; /* for each turn */
    int scanned_at;       /* the number of points when they were chosen */
    bool circles;         /* it surely leads to other points, and earns nothing */
    bool free;            /* it costs nothing, and there is no discount */
    bool lifted;          /* in the present backup */
} WscOption;

typedef struct {
    const double *belief;
    WscOption *options;
    int block, number;
    int trial; /* the last that came by */

    int move;   /* the one with the least floor */
    int column; /* among the points of its block */
    double floor;

    double ceiling;
    WscPick pick;
} WscBeliefPoint;

/* One side's tools and accounts. */
typedef struct {
    WscPomdp *pomdp;
    const WscKernels *kernels;
    const GPtrArray *points;
    WscArena *arena;
    GArray *after, *terms, *figures; /* scratch: a belief, terms, floats */
    size_t work;                     /* in steps of about a nanosecond */
    size_t bytes;
} WscBench;

WscBench wsc_bench_new(WscPomdp *pomdp, const WscKernels *kernels, const GPtrArray *points);
void wsc_bench_clear(WscBench *bench);
void *wsc_bench_alloc(WscBench *bench, size_t count, size_t size);

/* As wsc_turn_forward. *after lasts until the next call. */
double wsc_bench_forward(WscBench *bench, const WscTurn *turn, const double *before,
                         const double **after);

static inline double wsc_bench_dot(WscBench *bench, const double *a, const double *b, int size) {
    bench->work += 4 + size / 8;
    return bench->kernels->dot(a, b, size);
}

/* The items of a scratch array, at least count of them. */
static inline void *wsc_scratch(GArray *array, guint count) {
    if (array->len < count)
        g_array_set_size(array, count);
    return array->data;
}
