#include "solve/points/corners.h"

#include "base/graph.h"
#include "solve/points/traps.h"

#include <math.h>
#include <string.h>

#define SETTLED 1e-9
#define ROUGHLY_SETTLED 1e-5

/* A cycle of blocks gets this much work; search does what is left. */
enum { MOST_WORK = 300 * 1000 * 1000, SWEEPS_BETWEEN_ESCAPES = 4 };

typedef struct {
    WscBench *bench;
    GArray *corners;
    GArray *sums; /* scratch */
    bool loose;
} Opener;

static WscCorners *corners_of(const Opener *opener, int block) {
    return &g_array_index(opener->corners, WscCorners, block);
}

static void open_block(Opener *opener, int number) {
    WscPomdp *pomdp = opener->bench->pomdp;
    const WscBlock *block = wsc_pomdp_block(pomdp, number);
    if (block->move_count == 0)
        pomdp->expand(pomdp->owner, number);
    wsc_scratch(opener->corners, pomdp->blocks->len);
    size_t count = (size_t)(block->move_count + 1) * block->size;
    double *floors = wsc_bench_alloc(opener->bench, count, sizeof *floors);
    for (size_t i = 0; i < count; i++)
        floors[i] = pomdp->least;
    *corners_of(opener, number) = (WscCorners){floors + block->size, floors, false, WSC_NONE};
    opener->bench->work += count + 500 * (size_t)block->move_count;
    opener->bench->bytes += 200 * (size_t)block->move_count;
}

/* What the arcs from one state are worth, if one move must follow them all. */
static double informed_floor(Opener *opener, int number, const WscArc *arcs, int count) {
    const WscBlock *block = wsc_pomdp_block(opener->bench->pomdp, number);
    const double *floors = corners_of(opener, number)->floors;
    double least = INFINITY;
    for (int m = 0; m < block->move_count; m++, floors += block->size) {
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += arcs[i].weight * floors[arcs[i].to];
        least = MIN(least, sum);
    }
    opener->bench->work += (size_t)block->move_count * (count + 1);
    return least;
}

/* For each state, adds to stays the weight of staying in it, and to rest the worth of all else. */
static void add_turn(Opener *opener, int block, const WscTurn *turn, double *rest, double *stays) {
    int standing = wsc_corners_stand_in(opener->bench->pomdp, opener->corners, turn->block);
    const WscCorners *next = corners_of(opener, standing);
    opener->loose |= next->loose;
    opener->bench->work += 2 * (size_t)turn->arc_count;
    for (const WscArc *arc = turn->arcs, *end = arc + turn->arc_count; arc < end;) {
        int count = 1;
        if (!next->floors) {
            rest[arc->from] += arc->weight * opener->bench->pomdp->least;
        } else if (arc + 1 < end && arc[1].from == arc->from) {
            while (arc + count < end && arc[count].from == arc->from)
                count++;
            rest[arc->from] += informed_floor(opener, standing, arc, count);
            opener->loose = true;
        } else if (turn->block == block && arc->to == arc->from) {
            stays[arc->from] += arc->weight;
        } else {
            rest[arc->from] += arc->weight * next->least[arc->to];
        }
        arc += count;
    }
}

/* Returns the largest relative rise. */
static double lift_block(Opener *opener, int number) {
    const WscBlock *block = wsc_pomdp_block(opener->bench->pomdp, number);
    size_t size = block->size, count = block->move_count * size;
    double *rest = wsc_scratch(opener->sums, 2 * count), *stays = rest + count;
    for (int m = 0; m < block->move_count; m++) {
        const WscBlockMove *move = &block->moves[m];
        memcpy(rest + m * size, move->cost, size * sizeof *rest);
        memset(stays + m * size, 0, size * sizeof *stays);
        for (int t = 0; t < move->turn_count; t++)
            add_turn(opener, number, &move->turns[t], rest + m * size, stays + m * size);
    }
    WscCorners *corners = corners_of(opener, number);
    double rise = 0;
    for (size_t s = 0; s < size; s++) {
        double least = INFINITY;
        for (size_t i = s; i < count; i += size)
            if (stays[i] < WSC_WHOLE)
                least = MIN(least, stays[i] > 0 ? rest[i] / (1 - stays[i]) : rest[i]);
        least = isfinite(least) ? MAX(least, corners->least[s]) : corners->least[s];
        corners->least[s] = least;
        for (size_t i = s; i < count; i += size) {
            double floor = MAX(rest[i] + stays[i] * least, least);
            double gain = floor - corners->floors[i];
            if (gain > rise * fabs(floor))
                rise = MIN(gain / fabs(floor), 1);
            corners->floors[i] = MAX(corners->floors[i], floor);
        }
    }
    opener->bench->work += 3 * count;
    return rise;
}

/* The best moves of a state are passages if they surely stay among the blocks in hand. next has,
 * for each turn of each move, the first arc that earlier states have not used. */
static void add_place(Opener *opener, int number, int state, const WscArc **next, WscTraps *traps) {
    const WscBlock *block = wsc_pomdp_block(opener->bench->pomdp, number);
    const WscCorners *corners = corners_of(opener, number);
    wsc_traps_add_place(traps);
    for (int m = 0; m < block->move_count; m++) {
        const WscBlockMove *move = &block->moves[m];
        guint passages = traps->targets->len;
        double staying = 0;
        for (const WscTurn *turn = move->turns; turn < move->turns + move->turn_count; turn++) {
            int place = corners_of(opener, turn->block)->floors
                            ? corners_of(opener, turn->block)->place
                            : WSC_NONE;
            const WscArc *arc = *next ? *next : turn->arcs;
            for (; arc < turn->arcs + turn->arc_count && arc->from == state; arc++) {
                if (place != WSC_NONE) {
                    staying += arc->weight;
                    wsc_traps_add_passage(traps, place + arc->to);
                }
            }
            *next++ = arc;
            opener->bench->work += 20;
        }
        double floor = corners->floors[(size_t)m * block->size + state];
        if (staying < WSC_WHOLE || floor > corners->least[state] + SETTLED * fabs(floor)) {
            g_array_set_size(traps->targets, passages);
            wsc_traps_add_exit(traps, floor);
        }
    }
}

/* Returns whether any floor rose. */
static bool escape_traps(Opener *opener, const int *blocks, int count) {
    const WscPomdp *pomdp = opener->bench->pomdp;
    for (int i = 0, place = 0; i < count; place += wsc_pomdp_block(pomdp, blocks[i++])->size)
        corners_of(opener, blocks[i])->place = place;
    g_auto(WscTraps) traps = wsc_traps_new();
    for (int i = 0; i < count; i++) {
        const WscBlock *block = wsc_pomdp_block(pomdp, blocks[i]);
        size_t turns = 1;
        for (int m = 0; m < block->move_count; m++)
            turns += block->moves[m].turn_count;
        g_autofree const WscArc **next = g_new0(const WscArc *, turns);
        for (int s = 0; s < block->size; s++)
            add_place(opener, blocks[i], s, next, &traps);
    }
    const double *exit = wsc_traps_escape(&traps);
    bool rose = false;
    for (int i = 0; i < count; i++) {
        WscCorners *corners = corners_of(opener, blocks[i]);
        corners->place = WSC_NONE;
        for (int s = 0; s < wsc_pomdp_block(pomdp, blocks[i])->size; s++, exit++) {
            if (isfinite(*exit) && *exit > corners->least[s] + SETTLED * fabs(*exit)) {
                corners->least[s] = *exit;
                rose = true;
            }
        }
    }
    return rose;
}

static void settle(Opener *opener, const int *blocks, int count, bool cyclic) {
    size_t most = opener->bench->work + MOST_WORK;
    bool settled = false;
    opener->loose = false;
    for (int sweep = 1; !settled && opener->bench->work < most; sweep++) {
        double rise = 0;
        for (int i = 0; i < count; i++)
            rise = fmax(rise, lift_block(opener, blocks[i]));
        settled = !cyclic || rise <= (opener->loose ? ROUGHLY_SETTLED : SETTLED);
        if (cyclic && opener->bench->pomdp->undiscounted &&
            (settled || sweep % SWEEPS_BETWEEN_ESCAPES == 0) && escape_traps(opener, blocks, count))
            settled = false;
    }
    for (int i = 0; i < count; i++)
        corners_of(opener, blocks[i])->loose = opener->loose || !settled;
}

/* Opens blocks breadth first, and lists for each the places in `opened` of those that follow it. */
static void open_blocks(Opener *opener, size_t most, GArray *opened, GArray *first,
                        GArray *targets) {
    const WscPomdp *pomdp = opener->bench->pomdp;
    size_t bytes = opener->bench->bytes + most * sizeof(double);
    for (guint i = 0; i < opened->len; i++) {
        const WscBlock *block = wsc_pomdp_block(pomdp, g_array_index(opened, int, i));
        g_array_append_val(first, targets->len);
        for (const WscBlockMove *move = block->moves; move < block->moves + block->move_count;
             move++) {
            for (const WscTurn *turn = move->turns; turn < move->turns + move->turn_count; turn++) {
                if (!corners_of(opener, turn->block)->floors && opener->bench->bytes < bytes) {
                    open_block(opener, turn->block);
                    corners_of(opener, turn->block)->place = (int)opened->len;
                    g_array_append_val(opened, turn->block);
                }
                const WscCorners *next = corners_of(opener, turn->block);
                if (next->floors && next->place != WSC_NONE)
                    g_array_append_val(targets, next->place);
            }
        }
    }
    g_array_append_val(first, targets->len);
}

int wsc_corners_stand_in(const WscPomdp *pomdp, const GArray *corners, int block) {
    int relaxation = wsc_pomdp_block(pomdp, block)->relaxation;
    return g_array_index(corners, WscCorners, block).floors || relaxation == WSC_NONE ? block
                                                                                      : relaxation;
}

static void open_relaxations(Opener *opener, const WscBlock *block, size_t most) {
    for (const WscBlockMove *move = block->moves; move < block->moves + block->move_count; move++) {
        for (const WscTurn *turn = move->turns; turn < move->turns + move->turn_count; turn++) {
            int standing = wsc_corners_stand_in(opener->bench->pomdp, opener->corners, turn->block);
            if (standing != turn->block && !corners_of(opener, standing)->floors)
                wsc_corners_open(opener->bench, opener->corners, standing, most);
        }
    }
}

void wsc_corners_open(WscBench *bench, GArray *corners, int block, size_t most) {
    g_autoptr(GArray) sums = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) opened = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) first = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(int));
    Opener opener = {bench, corners, sums, false};
    open_block(&opener, block);
    corners_of(&opener, block)->place = 0;
    g_array_append_val(opened, block);
    open_blocks(&opener, most, opened, first, targets);

    WscGraph graph = {(int)opened->len, (void *)first->data, (void *)targets->data};
    g_auto(WscComponents) components = wsc_graph_components(graph);
    g_autofree int *blocks = g_new(int, opened->len);
    for (guint i = 0; i < opened->len; i++) {
        blocks[i] = g_array_index(opened, int, components.nodes[i]);
        corners_of(&opener, blocks[i])->place = WSC_NONE;
        open_relaxations(&opener, wsc_pomdp_block(bench->pomdp, blocks[i]), most);
    }
    for (int c = 0; c < components.count; c++) {
        int node = components.nodes[components.first[c]];
        bool cyclic = false;
        for (int edge = graph.first[node]; edge < graph.first[node + 1]; edge++)
            cyclic |= components.of[graph.targets[edge]] == c;
        settle(&opener, blocks + components.first[c], components.first[c + 1] - components.first[c],
               cyclic);
    }
}
