#include "solve/mdp/ladders.h"

#include <math.h>
#include <stdlib.h>

static const double LEAST_GAIN = 1e-13;

typedef struct {
    int count;
    double slack; /* the widest gap of a target: the ladder's value is at most that uncertain */
    bool in_order;
} Ladder;

struct WscLadders {
    Ladder *of;     /* for each scene */
    WscRung *rungs; /* from each scene's first_offer on */
};

WscLadders *wsc_ladders_new(const WscSearch *search) {
    WscLadders *ladders = g_new(WscLadders, 1);
    ladders->of = g_new0(Ladder, search->graph->count);
    ladders->rungs = g_new(WscRung, search->graph->offer_count + 1);
    return ladders;
}

void wsc_ladders_free(WscLadders *ladders) {
    g_free(ladders->of);
    g_free(ladders->rungs);
    g_free(ladders);
}

static int by_index(const void *left, const void *right) {
    const WscRung *a = left, *b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return a->offer->service - b->offer->service;
}

static WscRung rung_of(const WscSearch *search, int scene, const WscOffer *offer, Ladder *ladder) {
    const WscAction *action = wsc_offer_action(search->graph, offer);
    const double *chances = wsc_offer_chances(search, offer);
    WscRung rung = {search->costs[offer->situation], 0, 0, offer};
    for (int e = 0; e < action->effect_count; e++) {
        int target = search->graph->targets[offer->first_target + e];
        if (chances[e] <= 0)
            continue;
        if (target == scene) {
            rung.again += action->effects[e].uses_up ? 0 : chances[e];
            continue;
        }
        rung.index += chances[e] * search->gates[target].upper;
        rung.leaving += chances[e];
        ladder->slack = MAX(ladder->slack, wsc_gap(search->gates[target]));
        ladder->in_order &= !search->graph->scenes[target].offer_count;
    }
    ladder->in_order &= search->allowance[offer->service] == 1 || rung.again == 0;
    rung.index = rung.leaving > 0 ? rung.index / rung.leaving : INFINITY;
    return rung;
}

void wsc_ladder_sort(WscSearch *search, int scene) {
    Ladder ladder = {0, 0, true};
    WscRung *rungs = search->ladders->rungs + search->graph->scenes[scene].first_offer;
    double price = wsc_scene_price(search, scene);
    WSC_FOR_OFFERS(offer, search->graph, scene) {
        if (!search->allowance[offer->service])
            continue;
        rungs[ladder.count] = rung_of(search, scene, offer, &ladder);
        ladder.count += rungs[ladder.count].index < price * (1 - LEAST_GAIN);
    }
    qsort(rungs, ladder.count, sizeof *rungs, by_index);
    search->ladders->of[scene] = ladder;
    search->budget->work += ladder.count;
}

const WscRung *wsc_ladder_rungs(const WscSearch *search, int scene, int *count) {
    *count = search->ladders->of[scene].count;
    return search->ladders->rungs + search->graph->scenes[scene].first_offer;
}

/* The chance of a step within so many calls. */
static double chance_within(const WscRung *rung, int calls) {
    if (calls == 1 || rung->again == 0)
        return rung->leaving;
    double ever = rung->leaving / MAX(1 - rung->again, rung->leaving);
    return calls == WSC_UNLIMITED ? ever : ever * (1 - pow(rung->again, calls));
}

WscBounds wsc_ladder_bounds(const WscSearch *search, const WscKey *key) {
    int count = 0;
    const WscRung *rungs = wsc_ladder_rungs(search, key->scene, &count);
    double value = 0, still_here = 1;
    for (int r = 0; r < count && still_here > 1e-30; r++) {
        int calls = wsc_key_calls(search, key, rungs[r].offer->service);
        if (!calls)
            continue;
        double chance = chance_within(&rungs[r], calls);
        value += still_here * chance * rungs[r].index;
        still_here *= MAX(1 - chance, 0);
    }
    value += still_here * wsc_scene_price(search, key->scene);
    return (WscBounds){MAX(value - search->ladders->of[key->scene].slack, 0), value};
}

void wsc_ladder_step(const WscSearch *search, const WscKey *from, const WscOffer *offer, int effect,
                     WscKey *to) {
    int scene = from->scene, target = search->graph->targets[offer->first_target + effect];
    wsc_key_step(search, from, offer, effect, target, to);
    if (from->calls_left == WSC_UNLIMITED || target != scene || !search->survey->of[scene].ladder ||
        !search->ladders->of[scene].in_order)
        return;
    int count = 0;
    const WscRung *rungs = wsc_ladder_rungs(search, scene, &count);
    for (int r = 0; r < count && rungs[r].offer != offer; r++)
        wsc_key_use_up(search, to, rungs[r].offer->service);
}
