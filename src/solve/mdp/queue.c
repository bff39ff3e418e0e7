#include "solve/mdp/queue.h"

#include "base/bits.h"

#include <math.h>

enum { MAX_VALUES = 1 << 21, MAX_LAYERS = 1 << 12, MAX_CYCLE = 1 << 10 };

/* An offer in its scene's part of the queue. */
typedef struct {
    int rank, offer;
} Slot;

struct WscQueue {
    const WscSearch *search;
    int layers;       /* of calls left that are told apart; 1 without a horizon */
    Slot *slots;      /* by rising rank, from each scene's first_offer on */
    double *values;   /* for each slot and layer: of the queue from there on */
    int *rank_of_bit; /* of usage */
};

/* One pass through the services gets nowhere in a large cycle, so there the queue is empty. */
static bool has_slots(const WscQueue *queue, int scene) {
    const WscSurvey *survey = queue->search->survey;
    return survey->loops.count == survey->graph->count ||
           wsc_component_size(&survey->loops, scene) <= MAX_CYCLE;
}

/* The first slot of the scene from the place's rank on, or WSC_NONE. */
static int slot_at(const WscQueue *queue, WscQueuePlace place) {
    if (!has_slots(queue, place.scene))
        return WSC_NONE;
    const WscScene *scene = &queue->search->graph->scenes[place.scene];
    int low = scene->first_offer, end = low + scene->offer_count;
    for (int high = end; low < high;) {
        int middle = (low + high) / 2;
        if (queue->slots[middle].rank < place.rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && place.calls_left != 0 ? low : WSC_NONE;
}

static double *value_in(const WscQueue *queue, int slot, int calls_left) {
    return &queue->values[(size_t)slot * queue->layers + MAX(calls_left, 1) - 1];
}

static double value_at(const WscQueue *queue, WscQueuePlace place) {
    int slot = slot_at(queue, place);
    return slot == WSC_NONE ? wsc_scene_price(queue->search, place.scene)
                            : *value_in(queue, slot, place.calls_left);
}

/* A service without a limit keeps its turn, unless that could go round a cycle of scenes. */
WscQueuePlace wsc_queue_after(const WscQueue *queue, WscQueuePlace place, const WscOffer *offer,
                              int effect) {
    const WscSearch *search = queue->search;
    const WscAction *action = wsc_offer_action(search->graph, offer);
    const int *component = search->survey->likely.of;
    int target = search->graph->targets[offer->first_target + effect];
    bool keeps_turn = wsc_is_free(action, effect) &&
                      (target == place.scene || component[target] < component[place.scene]);
    return (WscQueuePlace){target, place.rank + !keeps_turn,
                           place.calls_left - (place.calls_left > 0)};
}

static double value_of_call(const WscQueue *queue, WscQueuePlace place, const WscOffer *offer) {
    const WscSearch *search = queue->search;
    const double *chances = wsc_offer_chances(search, offer);
    double total = search->costs[offer->situation], leaving = 0;
    for (int e = 0; e < wsc_offer_action(search->graph, offer)->effect_count; e++) {
        if (chances[e] <= 0)
            continue;
        WscQueuePlace next = wsc_queue_after(queue, place, offer, e);
        if (next.scene == place.scene && next.rank == place.rank &&
            next.calls_left == WSC_UNLIMITED)
            continue;
        total += chances[e] * value_at(queue, next);
        leaving += chances[e];
    }
    return leaving > 0 && search->allowance[offer->service] ? total / leaving : INFINITY;
}

static double value_of_skipping(const WscQueue *queue, WscQueuePlace place) {
    place.rank++;
    return value_at(queue, place);
}

typedef struct {
    int scene, offer, slot;
} Turn;

/* The offers by rising rank, and those of one service with later scenes last. */
static Turn *line_up(WscQueue *queue, const int *ranks, int *count) {
    const WscScenes *graph = queue->search->graph;
    int services = graph->actions->model->scenario->service_count;
    g_autofree int *next = g_new0(int, services + 1);
    for (int scene = 0; scene < graph->count; scene++) {
        if (!has_slots(queue, scene))
            continue;
        WSC_FOR_OFFERS(offer, graph, scene) {
            next[ranks[offer->service] + 1]++;
        }
    }
    for (int rank = 0; rank < services; rank++)
        next[rank + 1] += next[rank];
    *count = next[services];
    Turn *turns = g_new0(Turn, *count + 1);
    for (int i = graph->count; i-- > 0;) {
        int scene = queue->search->survey->likely.nodes[i];
        if (!has_slots(queue, scene))
            continue;
        WSC_FOR_OFFERS(offer, graph, scene) {
            turns[next[ranks[offer->service]]++] = (Turn){scene, (int)(offer - graph->offers), 0};
        }
    }
    g_autofree int *filled = g_new0(int, graph->count);
    for (Turn *turn = turns; turn < turns + *count; turn++) {
        turn->slot = graph->scenes[turn->scene].first_offer + filled[turn->scene]++;
        queue->slots[turn->slot] = (Slot){ranks[graph->offers[turn->offer].service], turn->offer};
    }
    return turns;
}

WscQueue *wsc_queue_new(const WscSearch *search, const int *ranks) {
    const WscScenes *graph = search->graph;
    const WscActions *actions = graph->actions;
    int horizon = search->root->calls_left;
    WscQueue *queue = g_new(WscQueue, 1);
    queue->search = search;
    queue->layers = MAX(1, MIN(MIN(horizon, MAX_LAYERS), MAX_VALUES / graph->offer_count));
    queue->slots = g_new0(Slot, graph->offer_count);
    queue->values = g_new(double, (size_t)graph->offer_count * queue->layers);
    queue->rank_of_bit = g_new0(int, actions->usage_words *WSC_WORD_BITS);

    for (int s = 0; s < actions->model->scenario->service_count; s++) {
        WscBitField usage = actions->of[s].usage;
        for (int bit = 0; usage.ones >> bit; bit++)
            queue->rank_of_bit[usage.word * WSC_WORD_BITS + usage.shift + bit] = ranks[s];
    }
    int count = 0;
    g_autofree Turn *turns = line_up(queue, ranks, &count);
    for (int t = count; t-- > 0;) {
        for (int layer = 1; layer <= queue->layers; layer++) {
            WscQueuePlace place = {turns[t].scene, queue->slots[turns[t].slot].rank,
                                   horizon == WSC_UNLIMITED ? WSC_UNLIMITED : layer};
            *value_in(queue, turns[t].slot, layer) =
                fmin(value_of_skipping(queue, place),
                     value_of_call(queue, place, &graph->offers[turns[t].offer]));
        }
    }
    search->budget->work += (size_t)count * queue->layers / 2;
    return queue;
}

void wsc_queue_free(WscQueue *queue) {
    if (!queue)
        return;
    g_free(queue->slots);
    g_free(queue->values);
    g_free(queue->rank_of_bit);
    g_free(queue);
}

WscQueuePlace wsc_queue_place(const WscQueue *queue, const WscKey *key) {
    const WscSceneFacts *facts = &queue->search->survey->of[key->scene];
    /* Under a horizon, a key without one is a gate that serves for its bounds alone. */
    int calls_left =
        key->calls_left == WSC_UNLIMITED ? queue->search->root->calls_left : key->calls_left;
    WscQueuePlace place = {key->scene, 0, MIN(calls_left, queue->layers)};
    for (int w = 0; w < facts->word_count; w++) {
        const int *ranks = queue->rank_of_bit + (facts->first_word + w) * WSC_WORD_BITS;
        for (uint64_t bits = key->usage[w]; bits; bits &= bits - 1)
            place.rank = MAX(place.rank, ranks[__builtin_ctzll(bits)] + 1);
    }
    return place;
}

double wsc_queue_value(const WscQueue *queue, const WscKey *key) {
    return value_at(queue, wsc_queue_place(queue, key));
}

const WscOffer *wsc_queue_advance(const WscQueue *queue, WscQueuePlace *place) {
    for (int slot = 0; (slot = slot_at(queue, *place)) != WSC_NONE; place->rank++) {
        place->rank = queue->slots[slot].rank;
        if (*value_in(queue, slot, place->calls_left) < value_of_skipping(queue, *place))
            return &queue->search->graph->offers[queue->slots[slot].offer];
    }
    return NULL;
}
