#include "solve/points/floor.h"

#include "solve/points/traps.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Beliefs that share this much are the same but for rounding. */
#define TWIN_SHARE (1 - 1e-11)
#define LIKELY_TWIN 1.000002F
/* A point is of no use to a belief that holds less than one part in this many of it. */
#define MOST_PARTS 8
/* Supports are chosen afresh when the points have grown by this factor. */
#define RESCAN_GROWTH 1.5
#define TINY 1e-30

enum { MOST_TWIN_TESTS = 8 };

/* The points of one block. */
typedef struct {
    GPtrArray *points;
    WscLanes beliefs;
    WscLanes losses; /* for each move, base less floor */
    bool stale;      /* the corners have risen above the bases */
} Region;

static void clear_region(void *data) {
    Region *region = data;
    g_clear_pointer(&region->points, g_ptr_array_unref);
    wsc_lanes_clear(&region->beliefs);
    wsc_lanes_clear(&region->losses);
}

WscFloor wsc_floor_new(WscBench bench) {
    WscFloor floor = {bench,
                      g_array_new(false, true, sizeof(WscCorners)),
                      g_array_new(false, true, sizeof(Region)),
                      g_array_new(false, false, sizeof(double)),
                      g_ptr_array_new(),
                      0};
    g_array_set_clear_func(floor.regions, clear_region);
    return floor;
}

void wsc_floor_clear(WscFloor *floor) {
    wsc_bench_clear(&floor->bench);
    g_array_unref(floor->corners);
    g_array_unref(floor->regions);
    g_array_unref(floor->bases);
    g_ptr_array_unref(floor->sure);
}

static WscCorners *corners_of(const WscFloor *floor, int block) {
    return &g_array_index(floor->corners, WscCorners, block);
}

static Region *region_of(const WscFloor *floor, int block) {
    return &g_array_index(floor->regions, Region, block);
}

static const WscBlock *block_of(const WscFloor *floor, int block) {
    return wsc_pomdp_block(floor->bench.pomdp, block);
}

void wsc_floor_open(WscFloor *floor, int block, size_t most) {
    wsc_scratch(floor->corners, floor->bench.pomdp->blocks->len);
    if (!corners_of(floor, block)->floors)
        wsc_corners_open(&floor->bench, floor->corners, block, most);
    wsc_scratch(floor->regions, floor->bench.pomdp->blocks->len);
}

static double *find_bases(WscFloor *floor, int number, const double *belief) {
    const WscBlock *block = block_of(floor, number);
    const double *corners = corners_of(floor, number)->floors;
    double *bases = wsc_scratch(floor->bases, 2 * block->move_count);
    for (int m = 0; m < block->move_count; m++, corners += block->size)
        bases[m] = wsc_bench_dot(&floor->bench, belief, corners, block->size);
    return bases;
}

static double gain(const WscBeliefPoint *point, int move) {
    return point->options[move].floor - point->options[move].base;
}

static double supported(const WscFloor *floor, const WscSupport *support, int move, double base) {
    double most = 0;
    for (int k = 0; k < WSC_SUPPORTS && support->shares[k] > 0; k++)
        most = MAX(most,
                   support->shares[k] * gain(floor->bench.points->pdata[support->points[k]], move));
    return base + most;
}

double wsc_floor_recall(WscFloor *floor, int block, const double *belief,
                        const WscSupport *support) {
    block = wsc_corners_stand_in(floor->bench.pomdp, floor->corners, block);
    if (!corners_of(floor, block)->floors)
        return floor->bench.pomdp->least;
    if (wsc_floor_twin(floor, support))
        return wsc_floor_twin(floor, support)->floor;
    const double *bases = find_bases(floor, block, belief);
    double least = INFINITY;
    for (int m = 0; m < block_of(floor, block)->move_count; m++)
        if (bases[m] < least)
            least = MIN(least, supported(floor, support, m, bases[m]));
    return least;
}

static double share_of(WscFloor *floor, const WscBeliefPoint *point, const double *belief) {
    int size = block_of(floor, point->block)->size;
    double share = 1;
    for (int s = 0; s < size; s++)
        if (share * point->belief[s] > belief[s])
            share = belief[s] / point->belief[s];
    floor->bench.work += size;
    return share;
}

/* For each point, into how many parts it must be cut for one to fit into the belief. The states
 * of little weight come first, as they rule points out soonest. Returns the least. */
static float count_parts(WscFloor *floor, const Region *region, const double *belief,
                         float *parts) {
    int size = region->beliefs.rows, front = 0, back = size;
    WscLaneTerm *terms = wsc_scratch(floor->bench.terms, size);
    double little = 0.1 / size;
    for (int s = 0; s < size; s++)
        terms[belief[s] < little ? front++ : --back] =
            (WscLaneTerm){s, 1 / (float)MAX(belief[s], TINY)};
    floor->bench.work += 2 * (size_t)size + (size_t)region->beliefs.count * (size + 8) / 32;
    return floor->bench.kernels->peaks(&region->beliefs, terms, size, MOST_PARTS, parts);
}

static bool find_twin(WscFloor *floor, const Region *region, const double *belief,
                      const float *parts, WscSupport *support) {
    int column = region->beliefs.count;
    for (int test = 0; test < MOST_TWIN_TESTS; test++) {
        column = floor->bench.kernels->last_at_most(parts, 0, column, LIKELY_TWIN);
        if (column < 0)
            break;
        WscBeliefPoint *point = region->points->pdata[column];
        if (share_of(floor, point, belief) >= TWIN_SHARE) {
            *support = wsc_support_of(point);
            return true;
        }
    }
    return false;
}

/* The newest support goes first: it serves the move that has turned out best so far. */
static void add_support(WscSupport *support, WscBeliefPoint *point, double share) {
    int k = 0;
    while (k < WSC_SUPPORTS - 1 && support->points[k] != point->number)
        k++;
    for (; k > 0; k--) {
        support->points[k] = support->points[k - 1];
        support->shares[k] = support->shares[k - 1];
    }
    support->points[0] = point->number;
    support->shares[0] = share < TINY ? 0 : (float)(share * (1 - FLT_EPSILON));
}

double wsc_floor_scan(WscFloor *floor, int block, const double *belief, WscSupport *support) {
    const Region *region = region_of(floor, block);
    const WscKernels *kernels = floor->bench.kernels;
    int count = region->beliefs.count, moves = region->losses.rows;
    if (count == 0 || wsc_floor_twin(floor, support))
        return wsc_floor_recall(floor, block, belief, support);
    float *parts = wsc_scratch(floor->bench.figures, 2 * wsc_lanes_padded(count));
    float *losses = parts + wsc_lanes_padded(count);
    if (count_parts(floor, region, belief, parts) <= LIKELY_TWIN &&
        find_twin(floor, region, belief, parts, support))
        return wsc_floor_twin(floor, support)->floor;

    double *bases = find_bases(floor, block, belief), *floors = bases + moves;
    for (int m = 0; m < moves; m++)
        floors[m] = supported(floor, support, m, bases[m]);
    for (;;) {
        int best = 0;
        for (int m = 1; m < moves; m++)
            if (floors[m] < floors[best])
                best = m;
        if (isnan(bases[best]))
            return floors[best];
        float least = kernels->quotients(&region->losses, best, parts, losses);
        floor->bench.work += 20 + count / 8;
        if (bases[best] - least > floors[best] && least < 0) {
            WscBeliefPoint *point =
                region->points->pdata[kernels->last_at_most(losses, 0, count, least)];
            add_support(support, point, share_of(floor, point, belief));
            for (int m = 0; m < moves; m++)
                floors[m] = fmax(floors[m], bases[m] + support->shares[0] * gain(point, m));
        }
        bases[best] = NAN;
    }
}

/* Finds the point's best move, and shows its floors to later scans. */
static void publish(WscFloor *floor, WscBeliefPoint *point) {
    WscLanes *losses = &region_of(floor, point->block)->losses;
    point->move = 0;
    for (int m = 0; m < losses->rows; m++) {
        wsc_lanes_set(losses, point->column, m, -gain(point, m));
        if (point->options[m].floor < point->options[point->move].floor)
            point->move = m;
    }
    point->floor = point->options[point->move].floor;
    floor->bench.work += 4 * (size_t)losses->rows;
}

static void rebase(WscFloor *floor, WscBeliefPoint *point, const WscSupport *support) {
    const double *bases = find_bases(floor, point->block, point->belief);
    for (int m = 0; m < block_of(floor, point->block)->move_count; m++) {
        WscOption *option = &point->options[m];
        option->base = bases[m];
        option->floor =
            support ? supported(floor, support, m, bases[m]) : MAX(option->floor, bases[m]);
    }
    publish(floor, point);
}

static int sure_state(const WscFloor *floor, const WscBeliefPoint *point) {
    int state = WSC_NONE;
    for (int s = 0; s < block_of(floor, point->block)->size; s++) {
        if (point->belief[s] > 0 && state != WSC_NONE)
            return WSC_NONE;
        if (point->belief[s] > 0)
            state = s;
    }
    return state;
}

void wsc_floor_add(WscFloor *floor, WscBeliefPoint *point, const WscSupport *support) {
    const WscBlock *block = block_of(floor, point->block);
    Region *region = region_of(floor, point->block);
    if (!region->points)
        *region =
            (Region){g_ptr_array_new(), {.rows = block->size}, {.rows = block->move_count}, false};
    point->column = region->beliefs.count;
    g_ptr_array_add(region->points, point);
    floor->bench.bytes += wsc_lanes_add(&region->beliefs) + wsc_lanes_add(&region->losses);
    for (int s = 0; s < block->size; s++)
        wsc_lanes_set(&region->beliefs, point->column, s, point->belief[s]);
    floor->bench.work += 200 + 4 * (size_t)block->size;
    rebase(floor, point, support);
    if (sure_state(floor, point) != WSC_NONE)
        g_ptr_array_add(floor->sure, point);
}

/* A turn back to the point itself is solved for, or slow loops would take a backup for each lap. */
static void lift_move(WscFloor *floor, WscBeliefPoint *point, int number, bool scan) {
    const WscBlock *block = block_of(floor, point->block);
    const WscBlockMove *move = &block->moves[number];
    WscOption *option = &point->options[number];
    int points = (int)floor->bench.points->len;
    if (!option->supports)
        option->supports = wsc_bench_alloc(&floor->bench, move->turn_count, sizeof(WscSupport));
    scan |= points > option->scanned_at * RESCAN_GROWTH;
    if (scan)
        option->scanned_at = points;

    double cost = wsc_bench_dot(&floor->bench, point->belief, move->cost, block->size);
    double rest = cost, stays = 0, to_twins = 0;
    for (int t = 0; t < move->turn_count; t++) {
        const double *after = NULL;
        double weight = wsc_bench_forward(&floor->bench, &move->turns[t], point->belief, &after);
        if (weight == 0)
            continue;
        WscSupport *support = &option->supports[t];
        double value = (scan ? wsc_floor_scan(floor, move->turns[t].block, after, support)
                             : wsc_floor_recall(floor, move->turns[t].block, after, support));
        to_twins += wsc_floor_twin(floor, support) ? weight : 0;
        if (wsc_floor_twin(floor, support) == point)
            stays += weight;
        else
            rest += weight * value;
    }
    option->free = cost == 0 && floor->bench.pomdp->undiscounted;
    option->circles = cost >= 0 && to_twins >= WSC_WHOLE;
    if (stays > 0) {
        double least = stays < WSC_WHOLE ? rest / (1 - stays) : INFINITY;
        for (int m = 0; m < block->move_count; m++)
            least = m == number ? least : MIN(least, point->options[m].floor);
        rest += stays * (isfinite(least) ? MAX(least, point->floor) : point->floor);
    }
    option->floor = MAX(option->floor, rest);
}

/* A move that circles may owe its floor to a way out, which must then be up to date too. */
static int move_to_lift(const WscBeliefPoint *point, int moves) {
    if (!point->options[point->move].lifted)
        return point->move;
    for (int m = 0; m < moves && point->options[point->move].circles; m++)
        if (!point->options[m].lifted && wsc_floor_ties(point, m))
            return m;
    return WSC_NONE;
}

void wsc_floor_lift(WscFloor *floor, WscBeliefPoint *point, int move, bool scan) {
    point->options[move].lifted = true;
    lift_move(floor, point, move, scan);
    publish(floor, point);
}

void wsc_floor_backup(WscFloor *floor, WscBeliefPoint *point, bool scan) {
    int moves = block_of(floor, point->block)->move_count;
    for (int m = 0; m < moves; m++)
        point->options[m].lifted = false;
    for (int m = point->move; m != WSC_NONE; m = move_to_lift(point, moves))
        wsc_floor_lift(floor, point, m, scan);
}

static void lift_corners(WscFloor *floor) {
    for (guint i = 0; i < floor->sure->len; i++) {
        const WscBeliefPoint *point = floor->sure->pdata[i];
        const WscBlock *block = block_of(floor, point->block);
        double *corner = corners_of(floor, point->block)->floors + sure_state(floor, point);
        for (int m = 0; m < block->move_count; m++, corner += block->size) {
            region_of(floor, point->block)->stale |= point->options[m].floor > *corner;
            *corner = MAX(*corner, point->options[m].floor);
        }
    }
    for (guint i = 0; i < floor->sure->len; i++) {
        Region *region = region_of(floor, ((const WscBeliefPoint *)floor->sure->pdata[i])->block);
        for (guint k = 0; region->stale && k < region->points->len; k++)
            rebase(floor, region->points->pdata[k], NULL);
        region->stale = false;
    }
}

static void escape_traps(WscFloor *floor) {
    const GPtrArray *points = floor->bench.points;
    g_auto(WscTraps) traps = wsc_traps_new();
    for (guint i = 0; i < points->len; i++) {
        const WscBeliefPoint *point = points->pdata[i];
        const WscBlock *block = block_of(floor, point->block);
        wsc_traps_add_place(&traps);
        for (int m = 0; m < block->move_count; m++) {
            const WscOption *option = &point->options[m];
            if (!option->circles || !wsc_floor_ties(point, m)) {
                wsc_traps_add_exit(&traps, option->floor);
                continue;
            }
            for (int t = 0; t < block->moves[m].turn_count; t++)
                if (wsc_floor_twin(floor, &option->supports[t]))
                    wsc_traps_add_passage(&traps, option->supports[t].points[0]);
        }
    }
    const double *exits = wsc_traps_escape(&traps);
    for (guint i = 0; i < points->len; i++) {
        WscBeliefPoint *point = points->pdata[i];
        if (exits[i] <= point->floor || !isfinite(exits[i]))
            continue;
        for (int m = 0; m < block_of(floor, point->block)->move_count; m++)
            point->options[m].floor = MAX(point->options[m].floor, exits[i]);
        publish(floor, point);
    }
    floor->bench.work += 1000 + 100 * (size_t)points->len;
}

void wsc_floor_sweep(WscFloor *floor, size_t until) {
    while (floor->bench.work < until) {
        if (floor->sweep == 0)
            floor->sweep = floor->bench.points->len;
        wsc_floor_backup(floor, floor->bench.points->pdata[--floor->sweep], false);
        if (floor->sweep > 0)
            continue;
        if (floor->bench.pomdp->undiscounted)
            escape_traps(floor);
        lift_corners(floor);
    }
}
