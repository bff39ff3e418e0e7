#include "solve/mdp/needs.h"

#include "solve/mdp/chapters.h"
#include "solve/mdp/prophets.h"

#include <math.h>
#include <string.h>

/* Scenes beyond this many items in all go without prophets. */
enum { MAX_ITEMS = 1 << 21 };

typedef struct {
    double exit, stop; /* the least that follows an exit, and the least price of stopping before */
} Floor;

struct WscNeeds {
    const WscSearch *search;
    Floor *floors; /* for each scene */
    bool has_chapters;
    WscChapters *chapters;
    WscArena *arena;        /* of the present odds */
    WscProphets **prophets; /* for each scene, once it is asked about */
    size_t item_count;
};

WscNeeds *wsc_needs_new(const WscSearch *search) {
    WscNeeds *needs = g_new0(WscNeeds, 1);
    needs->search = search;
    needs->floors = g_new0(Floor, search->graph->count);
    return needs;
}

void wsc_needs_free(WscNeeds *needs) {
    g_free(needs->floors);
    wsc_chapters_free(needs->chapters);
    wsc_arena_free(needs->arena);
    g_free(needs);
}

void wsc_needs_begin(WscNeeds *needs) {
    if (!needs->has_chapters)
        needs->chapters = wsc_chapters_new(needs->search->survey);
    needs->has_chapters = true;
    wsc_arena_free(needs->arena);
    needs->arena = wsc_arena_new();
    needs->prophets = wsc_arena_new0(needs->arena, WscProphets *, needs->search->graph->count);
    needs->item_count = 0;
}

void wsc_needs_take_gates(WscNeeds *needs, int component) {
    const WscSearch *search = needs->search;
    const WscComponents *components = &search->survey->likely;
    Floor floor = {INFINITY, INFINITY};
    for (int i = components->first[component]; i < components->first[component + 1]; i++) {
        floor.stop = MIN(floor.stop, wsc_scene_price(search, components->nodes[i]));
        WSC_FOR_OFFERS(offer, search->graph, components->nodes[i]) {
            const WscAction *action = wsc_offer_action(search->graph, offer);
            for (int e = 0; e < action->effect_count; e++) {
                int target = search->graph->targets[offer->first_target + e];
                if (action->effects[e].doubted || components->of[target] == component)
                    continue;
                Floor next = wsc_is_exit(search->survey, offer->first_target + e)
                                 ? (Floor){search->gates[target].lower, INFINITY}
                                 : needs->floors[target];
                floor = (Floor){MIN(floor.exit, next.exit), MIN(floor.stop, next.stop)};
            }
        }
    }
    for (int i = components->first[component]; i < components->first[component + 1]; i++)
        needs->floors[components->nodes[i]] = floor;
}

/* Of one call: each figure is the most favourable of any situation. */
typedef struct {
    double price, success, again, dropout;
    bool succeeds_once;
} Prospects;

static Prospects prospects_of(const WscSearch *search, const WscMover *mover) {
    const WscActions *actions = search->graph->actions;
    const int *situations = actions->model->first_situation + mover->service;
    const WscAction *action = &actions->of[mover->service];
    Prospects best = {INFINITY, 0, 0, 1, true};
    for (int i = situations[0]; i < situations[1]; i++) {
        const double *chances = search->chances + actions->model->situations[i].first_outcome;
        double success = 0, again = 0, dropout = 0;
        for (int e = 0; e < action->effect_count; e++) {
            const WscEffect *effect = &action->effects[e];
            bool moves = wsc_digits_moved_by(actions->digits, mover->digit, effect->outcome);
            *(moves ? &success : effect->uses_up ? &dropout : &again) += chances[e];
            best.succeeds_once &= !moves || effect->uses_up;
        }
        if (success > 0)
            best.price = MIN(best.price, search->costs[i] / success);
        best.success = MAX(best.success, success);
        best.again = MAX(best.again, again);
        best.dropout = MIN(best.dropout, dropout);
    }
    return best;
}

static WscItem item_of(const WscSearch *search, const WscMover *mover, int need) {
    Prospects call = prospects_of(search, mover);
    int calls = search->allowance[mover->service], reach = MIN(mover->reach, need);
    const int *situations = search->graph->actions->model->first_situation + mover->service;
    WscItem item = {
        .service = mover->service,
        .digit = mover->digit,
        .price = call.price / reach,
        .chance = call.success,
        .dropout = call.dropout,
        .reach = reach,
        .tries = calls,
        .counted = true,
        .steady = situations[1] - situations[0] == 1,
    };
    if (call.success <= 0 || (calls != WSC_UNLIMITED && calls <= 4 * need && !call.succeeds_once))
        return item;
    /* A try is now all the calls up to the next success. */
    item.counted = false;
    item.tries = call.succeeds_once ? 1 : need;
    item.chance = call.success / (call.success + call.dropout);
    if (call.succeeds_once && calls != WSC_UNLIMITED && call.again < 1)
        item.chance =
            MIN(item.chance, call.success * (1 - pow(call.again, calls)) / (1 - call.again));
    item.dropout = 1 - item.chance;
    return item;
}

static bool may_be_called(const WscSearch *search, int scene, int service) {
    const WscSurvey *survey = search->survey;
    bool comes_later = survey->first_place[service] < survey->whole.of[scene];
    return search->allowance[service] &&
           (comes_later || wsc_survey_is_live(survey, scene, service));
}

static WscProphets *prophets_for(WscNeeds *needs, const WscKey *key, double stakes) {
    const WscSearch *search = needs->search;
    const WscChapters *chapters = needs->chapters;
    int digits = search->graph->actions->digits->count, chapter = chapters->of[key->scene];
    const uint8_t *distances = chapters->needs + (size_t)key->scene * digits;
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(WscItem));
    for (int i = chapters->first_mover[chapter]; i < chapters->first_mover[chapter + 1]; i++) {
        const WscMover *mover = &g_array_index(chapters->movers, WscMover, i);
        if (!distances[mover->digit] || !mover->reach ||
            !may_be_called(search, key->scene, mover->service))
            continue;
        WscItem item = item_of(search, mover, distances[mover->digit]);
        if (isfinite(item.price))
            g_array_append_val(items, item);
    }
    needs->item_count += items->len + digits;
    return wsc_prophets_new(search, key, distances, items, stakes, needs->arena);
}

double wsc_needs_bound(WscNeeds *needs, const WscKey *key) {
    Floor floor = needs->floors[key->scene];
    if (floor.stop <= floor.exit || !needs->chapters)
        return MIN(floor.stop, floor.exit);
    WscProphets **prophets = &needs->prophets[key->scene];
    if (!*prophets && needs->item_count < MAX_ITEMS)
        *prophets = prophets_for(needs, key, floor.stop - floor.exit);
    return floor.exit +
           (*prophets ? wsc_prophets_bound(*prophets, key, floor.stop - floor.exit) : 0);
}
