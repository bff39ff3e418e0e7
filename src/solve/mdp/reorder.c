#include "solve/mdp/reorder.h"

#include <string.h>

enum { MAX_STEPS = 5000000, MAX_ROUNDS = 12, MAX_VALUES = 1 << 20, VALUES_PER_STEP = 4 };
static const double LEAST_GAIN = 1e-6;

typedef struct {
    int scene;
    const WscOffer *offer;
} Call;

typedef struct {
    const WscSearch *search;
    int count;      /* of services */
    int *order;     /* the service at each rank */
    GArray **calls; /* for each service, in the scenes that offer it */
    /* For each rank and scene: the value of the queue from there on, as it is and without the
     * service that is being moved. */
    double *values, *values_without;
    double *presence, *next_presence; /* for each scene: the chance of being there */
} Line;

#define FOR_CALLS(call, line, service)                                                             \
    for (const Call *(call) = (const Call *)(void *)(line)->calls[service]->data,                  \
                    *call##_end = (call) + (line)->calls[service]->len;                            \
         (call) < call##_end; (call)++)

static double *row(const Line *line, double *values, int rank) {
    return values + (size_t)rank * line->search->graph->count;
}

/* What the call saves, if these values follow it. */
static double gain_of(const WscSearch *search, const Call *call, const double *after) {
    const double *chances = wsc_offer_chances(search, call->offer);
    const int *targets = search->graph->targets + call->offer->first_target;
    double gain = after[call->scene] - search->costs[call->offer->situation];
    for (int e = 0; e < wsc_offer_action(search->graph, call->offer)->effect_count; e++)
        if (chances[e] > 0)
            gain -= chances[e] * after[targets[e]];
    return MAX(gain, 0);
}

static void fill_values(const Line *line, double *values, int left_out) {
    int scenes = line->search->graph->count;
    for (int scene = 0; scene < scenes; scene++)
        row(line, values, line->count)[scene] = wsc_scene_price(line->search, scene);
    for (int rank = line->count; rank-- > 0;) {
        double *here = row(line, values, rank), *after = row(line, values, rank + 1);
        memcpy(here, after, scenes * sizeof *here);
        if (line->order[rank] == left_out)
            continue;
        FOR_CALLS(call, line, line->order[rank]) {
            here[call->scene] -= gain_of(line->search, call, after);
        }
    }
}

/* Moves the presence past a rank, with the calls that the queue makes as it is. Returns their cost.
 */
static double pass(const Line *line, int rank) {
    const WscSearch *search = line->search;
    size_t bytes = search->graph->count * sizeof(double);
    const double *here = row(line, line->values, rank), *after = row(line, line->values, rank + 1);
    double cost = 0;
    memcpy(line->next_presence, line->presence, bytes);
    FOR_CALLS(call, line, line->order[rank]) {
        double presence = line->presence[call->scene];
        if (presence <= 0 || here[call->scene] >= after[call->scene])
            continue;
        const double *chances = wsc_offer_chances(search, call->offer);
        const int *targets = search->graph->targets + call->offer->first_target;
        cost += presence * search->costs[call->offer->situation];
        line->next_presence[call->scene] -= presence;
        for (int e = 0; e < wsc_offer_action(search->graph, call->offer)->effect_count; e++)
            if (chances[e] > 0)
                line->next_presence[targets[e]] += presence * chances[e];
    }
    memcpy(line->presence, line->next_presence, bytes);
    return cost;
}

/* The rank before which the service does most good, or WSC_NONE if it is best where it is. */
static int best_place(const Line *line, int service) {
    const WscSearch *search = line->search;
    int best = WSC_NONE, root = search->root->scene;
    double least = line->values[root] * (1 - LEAST_GAIN), spent = 0;
    fill_values(line, line->values_without, service);
    memset(line->presence, 0, search->graph->count * sizeof(double));
    line->presence[root] = 1;
    for (int rank = 0; rank <= line->count; rank++) {
        const double *after = row(line, line->values_without, rank);
        double total = spent;
        for (int scene = 0; scene < search->graph->count; scene++)
            total += line->presence[scene] * after[scene];
        FOR_CALLS(call, line, service) {
            if (line->presence[call->scene] > 0)
                total -= line->presence[call->scene] * gain_of(search, call, after);
        }
        if (total < least) {
            least = total;
            best = rank;
        }
        if (rank < line->count && line->order[rank] != service)
            spent += pass(line, rank);
    }
    return best;
}

static void move(const Line *line, int *ranks, int service, int before) {
    int from = ranks[service], to = before - (before > from), way = to > from ? 1 : -1;
    for (int rank = from; rank != to; rank += way)
        ranks[line->order[rank] = line->order[rank + way]] = rank;
    ranks[line->order[to] = service] = to;
    fill_values(line, line->values, WSC_NONE);
}

static Line line_of(const WscSearch *search, const int *ranks, WscArena *arena) {
    const WscScenes *graph = search->graph;
    int count = graph->actions->model->scenario->service_count;
    size_t value_count = (size_t)(count + 1) * graph->count;
    Line line = {.search = search,
                 .count = count,
                 .order = wsc_arena_new0(arena, int, count),
                 .calls = wsc_arena_new0(arena, GArray *, count),
                 .values = wsc_arena_new0(arena, double, value_count),
                 .values_without = wsc_arena_new0(arena, double, value_count),
                 .presence = wsc_arena_new0(arena, double, graph->count),
                 .next_presence = wsc_arena_new0(arena, double, graph->count)};
    for (int s = 0; s < count; s++) {
        line.order[ranks[s]] = s;
        line.calls[s] = wsc_arena_adopt(arena, g_array_sized_new(false, false, sizeof(Call), 1),
                                        (GDestroyNotify)g_array_unref);
    }
    for (int scene = 0; scene < graph->count; scene++) {
        WSC_FOR_OFFERS(offer, graph, scene) {
            if (search->allowance[offer->service])
                g_array_append_vals(line.calls[offer->service], &(Call){scene, offer}, 1);
        }
    }
    fill_values(&line, line.values, WSC_NONE);
    return line;
}

bool wsc_reorder(const WscSearch *search, int *ranks) {
    size_t count = search->graph->actions->model->scenario->service_count;
    size_t value_count = count * search->graph->count;
    size_t steps_per_move = 1 + value_count / VALUES_PER_STEP;
    size_t moves = MIN(MAX_STEPS, wsc_budget_left(search->budget) / 2) / steps_per_move;
    if (moves < count || value_count > MAX_VALUES)
        return false;
    g_autoptr(WscArena) arena = wsc_arena_new();
    Line line = line_of(search, ranks, arena);
    bool changed = false;
    moves = MIN(moves, MAX_ROUNDS * count);
    for (size_t tried = 0, idle = 0;
         tried < moves && idle < count && wsc_budget_spend(search->budget, steps_per_move);
         tried++) {
        int service = (int)(tried % count), place = best_place(&line, service);
        idle = place == WSC_NONE ? idle + 1 : 0;
        if (place != WSC_NONE) {
            move(&line, ranks, service, place);
            changed = true;
        }
    }
    return changed;
}
