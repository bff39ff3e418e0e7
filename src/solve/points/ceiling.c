#include "solve/points/ceiling.h"

#include <math.h>
#include <string.h>

/* A policy must be better by more than rounding. */
#define IMPROVEMENT 1e-12
/* Scans in single precision cannot order sums that are this near. */
#define SCAN_ERROR 4e-7F
#define PRUNE_GROWTH 1.5

enum { MOST_CLOSE_CALLS = 3, FEWEST_TO_PRUNE = 64 };

/* The living policies of one block, oldest first. */
typedef struct {
    GArray *policies;
    WscLanes costs;
} Shelf;

static void clear_shelf(void *data) {
    Shelf *shelf = data;
    g_clear_pointer(&shelf->policies, g_array_unref);
    wsc_lanes_clear(&shelf->costs);
}

WscCeiling wsc_ceiling_new(WscBench bench) {
    WscCeiling ceiling = {
        .bench = bench,
        .policies = g_array_new(false, false, sizeof(WscPolicy)),
        .links = g_array_new(false, false, sizeof(int)),
        .shelves = g_array_new(false, true, sizeof(Shelf)),
        .prune_at = FEWEST_TO_PRUNE,
    };
    g_array_set_clear_func(ceiling.shelves, clear_shelf);
    return ceiling;
}

void wsc_ceiling_clear(WscCeiling *ceiling) {
    for (guint p = 0; p < ceiling->policies->len; p++)
        g_free(wsc_ceiling_policy(ceiling, (int)p)->costs);
    wsc_bench_clear(&ceiling->bench);
    g_array_unref(ceiling->policies);
    g_array_unref(ceiling->links);
    g_array_unref(ceiling->shelves);
}

static Shelf *shelf_of(WscCeiling *ceiling, int block) {
    return (Shelf *)wsc_scratch(ceiling->shelves, block + 1) + block;
}

static void shelve(WscCeiling *ceiling, Shelf *shelf, int number) {
    const double *costs = wsc_ceiling_policy(ceiling, number)->costs;
    g_array_append_val(shelf->policies, number);
    ceiling->bench.bytes += wsc_lanes_add(&shelf->costs);
    for (int s = 0; s < shelf->costs.rows; s++)
        wsc_lanes_set(&shelf->costs, shelf->costs.count - 1, s, costs[s]);
    ceiling->bench.work += 100 + 4 * (size_t)shelf->costs.rows;
}

/* Takes over the policy's costs. Returns its number. */
static int add_policy(WscCeiling *ceiling, WscPolicy policy) {
    int size = wsc_pomdp_block(ceiling->bench.pomdp, policy.block)->size;
    g_array_append_val(ceiling->policies, policy);
    ceiling->living++;
    ceiling->bench.bytes += sizeof policy + size * sizeof(double);
    return (int)ceiling->policies->len - 1;
}

static int first_unseen(const Shelf *shelf, int seen) {
    int low = 0, high = (int)shelf->policies->len;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (g_array_index(shelf->policies, int, middle) < seen)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Of policies that cost the same the older stays, so that no plan takes a free detour. */
static double scan_shelf(WscCeiling *ceiling, const Shelf *shelf, int first, const double *belief,
                         WscPick *pick, double best) {
    WscBench *bench = &ceiling->bench;
    int size = shelf->costs.rows, column = shelf->costs.count, count = 0;
    WscLaneTerm *terms = wsc_scratch(bench->terms, size + 1);
    for (int s = 0; s < size; s++) {
        terms[count] = (WscLaneTerm){s, (float)belief[s]};
        count += belief[s] > 1e-12;
    }
    float *sums = wsc_scratch(bench->figures, wsc_lanes_padded(column));
    float least = bench->kernels->sums(&shelf->costs, first, terms, count, sums);
    bench->work += 30 + size + (size_t)(column - first) * (count + 2) / 24;
    float limit = least + fabsf(least) * SCAN_ERROR;
    for (int call = 0; call <= MOST_CLOSE_CALLS; call++) {
        column = bench->kernels->last_at_most(sums, first, column,
                                              call < MOST_CLOSE_CALLS ? limit : least);
        if (column < 0)
            break;
        int policy = g_array_index(shelf->policies, int, column);
        double cost =
            wsc_bench_dot(bench, belief, wsc_ceiling_policy(ceiling, policy)->costs, size);
        if (cost < best || (cost == best && policy < pick->policy)) {
            best = cost;
            pick->policy = policy;
        }
    }
    return best;
}

double wsc_ceiling_scan(WscCeiling *ceiling, int block, const double *belief, WscPick *pick) {
    const WscBlock *whole = wsc_pomdp_block(ceiling->bench.pomdp, block);
    Shelf *shelf = shelf_of(ceiling, block);
    if (!shelf->policies) {
        *shelf = (Shelf){g_array_new(false, false, sizeof(int)), {.rows = whole->size}};
        for (size_t i = 0; i < (size_t)whole->fallback_count; i++) {
            WscPolicy policy = {
                block, WSC_NONE,
                0,     true,
                false, g_memdup2(whole->fallbacks + i * whole->size, whole->size * sizeof(double))};
            shelve(ceiling, shelf, add_policy(ceiling, policy));
        }
    }
    if (pick->seen == 0 || !wsc_ceiling_policy(ceiling, pick->policy)->living) {
        pick->policy = g_array_index(shelf->policies, int, 0);
        pick->seen = pick->policy + 1;
    }
    const double *costs = wsc_ceiling_policy(ceiling, pick->policy)->costs;
    double best = wsc_bench_dot(&ceiling->bench, belief, costs, whole->size);
    int first = first_unseen(shelf, pick->seen);
    pick->seen = (int)ceiling->policies->len;
    return first < shelf->costs.count ? scan_shelf(ceiling, shelf, first, belief, pick, best)
                                      : best;
}

WscPick *wsc_ceiling_picks(WscCeiling *ceiling, WscBeliefPoint *point, int move) {
    int turns = wsc_pomdp_block(ceiling->bench.pomdp, point->block)->moves[move].turn_count;
    WscOption *option = &point->options[move];
    if (!option->picks)
        option->picks = wsc_bench_alloc(&ceiling->bench, turns, sizeof(WscPick));
    return option->picks;
}

static double cost_of_move(WscCeiling *ceiling, WscBeliefPoint *point, int number) {
    const WscBlock *block = wsc_pomdp_block(ceiling->bench.pomdp, point->block);
    const WscBlockMove *move = &block->moves[number];
    WscPick *picks = wsc_ceiling_picks(ceiling, point, number);
    double cost = wsc_bench_dot(&ceiling->bench, point->belief, move->cost, block->size);
    for (int t = 0; t < move->turn_count; t++) {
        const double *after = NULL;
        double weight = wsc_bench_forward(&ceiling->bench, &move->turns[t], point->belief, &after);
        if (weight > 0)
            cost += weight * wsc_ceiling_scan(ceiling, move->turns[t].block, after, &picks[t]);
    }
    return cost;
}

/* A turn that the point rules out gets the best policy for the states that allow it. */
static int compose_policy(WscCeiling *ceiling, WscBeliefPoint *point, int number) {
    const WscBlock *block = wsc_pomdp_block(ceiling->bench.pomdp, point->block);
    const WscBlockMove *move = &block->moves[number];
    WscPolicy policy = {point->block, number, (int)ceiling->links->len,
                        true,         false,  g_memdup2(move->cost, block->size * sizeof(double))};
    for (int t = 0; t < move->turn_count; t++) {
        const WscTurn *turn = &move->turns[t];
        WscPick *pick = &point->options[number].picks[t];
        if (pick->seen < ceiling->backup_began) {
            const double *after = NULL;
            wsc_bench_forward(&ceiling->bench, turn, NULL, &after);
            wsc_ceiling_scan(ceiling, turn->block, after, pick);
        }
        wsc_turn_backward(turn, wsc_ceiling_policy(ceiling, pick->policy)->costs, policy.costs);
        ceiling->bench.work += 2 * (size_t)turn->arc_count;
        if (ceiling->keeps_plans) {
            g_array_append_val(ceiling->links, pick->policy);
            ceiling->bench.bytes += sizeof(int);
        }
    }
    int added = add_policy(ceiling, policy);
    shelve(ceiling, shelf_of(ceiling, point->block), added);
    return added;
}

static void prune_shelf(WscCeiling *ceiling, Shelf *shelf) {
    g_autofree bool *keep = g_new(bool, shelf->policies->len);
    guint kept = 0;
    for (guint i = 0; i < shelf->policies->len; i++) {
        int number = g_array_index(shelf->policies, int, i);
        WscPolicy *policy = wsc_ceiling_policy(ceiling, number);
        keep[i] = policy->wanted || policy->move == WSC_NONE;
        policy->wanted = false;
        if (keep[i]) {
            g_array_index(shelf->policies, int, kept++) = number;
            continue;
        }
        policy->living = false;
        ceiling->living--;
        if (!ceiling->keeps_plans) {
            g_clear_pointer(&policy->costs, g_free);
            ceiling->bench.bytes -= shelf->costs.rows * sizeof(double);
        }
    }
    ceiling->bench.work += (size_t)kept * shelf->costs.rows;
    g_array_set_size(shelf->policies, kept);
    wsc_lanes_filter(&shelf->costs, keep);
}

/* Keeps the policies that are best at some point. */
static void prune(WscCeiling *ceiling) {
    const GPtrArray *points = ceiling->bench.points;
    for (guint i = 0; i < points->len; i++) {
        WscBeliefPoint *point = points->pdata[i];
        point->ceiling = wsc_ceiling_scan(ceiling, point->block, point->belief, &point->pick);
        wsc_ceiling_policy(ceiling, point->pick.policy)->wanted = true;
    }
    for (guint b = 0; b < ceiling->shelves->len; b++)
        if (shelf_of(ceiling, (int)b)->policies)
            prune_shelf(ceiling, shelf_of(ceiling, (int)b));
    ceiling->prune_at = (int)(ceiling->living * PRUNE_GROWTH) + FEWEST_TO_PRUNE;
}

void wsc_ceiling_backup(WscCeiling *ceiling, WscBeliefPoint *point) {
    if (ceiling->living >= ceiling->prune_at)
        prune(ceiling);
    point->ceiling = wsc_ceiling_scan(ceiling, point->block, point->belief, &point->pick);
    ceiling->backup_began = (int)ceiling->policies->len;
    double least = point->ceiling - IMPROVEMENT * fabs(point->ceiling);
    int best = WSC_NONE;
    for (int m = 0; m < wsc_pomdp_block(ceiling->bench.pomdp, point->block)->move_count; m++) {
        if (point->options[m].noted_floor >= least)
            continue;
        double cost = cost_of_move(ceiling, point, m);
        if (cost < least) {
            least = cost - IMPROVEMENT * fabs(cost);
            point->ceiling = cost;
            best = m;
        }
    }
    if (best != WSC_NONE)
        point->pick.policy = compose_policy(ceiling, point, best);
}

void wsc_ceiling_sweep(WscCeiling *ceiling, size_t until) {
    while (ceiling->bench.work < until) {
        if (ceiling->sweep == 0)
            ceiling->sweep = ceiling->bench.points->len;
        wsc_ceiling_backup(ceiling, ceiling->bench.points->pdata[--ceiling->sweep]);
    }
}
