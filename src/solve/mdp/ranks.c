#include "solve/mdp/ranks.h"

#include <math.h>
#include <stdlib.h>

typedef enum { WORKS, SETTLES, CLEANS_UP } Part;

typedef struct {
    int service, topic;
    Part part;
    int depth;
    double cost, chance;
    double topic_price, price;
} Standing;

static int by_standing(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    const double first[] = {a->part, a->depth, a->topic_price, a->topic, a->price, a->service};
    const double second[] = {b->part, b->depth, b->topic_price, b->topic, b->price, b->service};
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

/* Joins the service to all that set the same digits. Digits follow the services in leaders. */
static Standing standing_of(const WscSearch *search, int scene, const WscOffer *offer,
                            int *leaders) {
    const WscScenes *graph = search->graph;
    const WscAction *action = wsc_offer_action(graph, offer);
    const WscScene *here = &graph->scenes[scene];
    int services = graph->actions->model->scenario->service_count;
    Standing standing = {.service = offer->service,
                         .part = here->ending == WSC_IN_DOUBT ? SETTLES : WORKS,
                         .depth = here->depth,
                         .cost = search->costs[offer->situation]};
    double progress = 0;
    for (int e = 0; e < action->effect_count; e++) {
        int target = graph->targets[offer->first_target + e];
        if (action->effects[e].doubted || target == scene)
            continue;
        const WscOutcome *outcome = action->effects[e].outcome;
        standing.chance += wsc_offer_chances(search, offer)[e];
        for (int i = 0; i < outcome->set_count; i++) {
            int digit = wsc_digits_target(graph->actions->digits, &outcome->sets[i]);
            if (digit == WSC_NONE)
                continue;
            progress += wsc_offer_chances(search, offer)[e];
            int a = wsc_leader_of(leaders, offer->service),
                b = wsc_leader_of(leaders, services + digit);
            leaders[MAX(a, b)] = MIN(a, b);
        }
        if (standing.part == WORKS && graph->scenes[target].ending == WSC_GAVE_UP &&
            graph->scenes[target].price < here->price)
            standing.part = CLEANS_UP;
    }
    standing.price = progress > 0 ? standing.cost / progress : INFINITY;
    return standing;
}

/* As if each topic were a waterfall. The standings of one topic are neighbours. */
static void price_topics(Standing *standings, int count) {
    for (int first = 0, end = 0; first < count; first = end) {
        double cost = 0, failure = 1;
        for (; end < count && standings[end].topic == standings[first].topic; end++) {
            cost += failure * standings[end].cost;
            failure *= 1 - standings[end].chance;
        }
        for (int i = first; i < end; i++)
            standings[i].topic_price = failure > 0 ? cost / failure : INFINITY;
    }
}

int *wsc_rank_services(const WscSearch *search) {
    const WscScenes *graph = search->graph;
    int count = graph->actions->model->scenario->service_count;
    int members = count + graph->actions->digits->count;
    g_autofree Standing *standings = g_new0(Standing, count + 1);
    g_autofree int *leaders = g_new0(int, members + 1);
    for (int i = 0; i < members; i++)
        leaders[i] = i;
    for (int s = 0; s < count; s++)
        standings[s] = (Standing){.service = s, .depth = G_MAXINT};
    for (int scene = 0; scene < graph->count; scene++) {
        WSC_FOR_OFFERS(offer, graph, scene) {
            if (standings[offer->service].depth == G_MAXINT)
                standings[offer->service] = standing_of(search, scene, offer, leaders);
        }
    }
    for (int s = 0; s < count; s++)
        standings[s].topic = wsc_leader_of(leaders, s);
    qsort(standings, count, sizeof *standings, by_standing);
    /* The corridor of a graph that is not whole takes the topics as they are declared. */
    if (graph->whole) {
        price_topics(standings, count);
        qsort(standings, count, sizeof *standings, by_standing);
    }
    int *ranks = g_new(int, count + 1);
    for (int rank = 0; rank < count; rank++)
        ranks[standings[rank].service] = rank;
    return ranks;
}
