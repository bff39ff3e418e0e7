#include "solve/mdp/twins.h"

enum { DEAD = -1, ALONE = -2 };

typedef struct {
    WscSurvey *survey;
    WscGraph steps;
    WscInterner *labels;
    int *label; /* for each offer: equal for those that may still be twins */
} Sorter;

/* The one scene that the offer's successes lead to, or ALONE. */
static int sole_target(const WscScenes *graph, int scene, const WscOffer *offer) {
    const WscAction *action = wsc_offer_action(graph, offer);
    int found = ALONE;
    for (int e = 0; e < action->effect_count; e++) {
        int target = graph->targets[offer->first_target + e];
        if (action->effects[e].doubted || target == scene)
            continue;
        if (found != ALONE && found != target)
            return ALONE;
        found = target;
    }
    return found;
}

/* What has become of an offer in a later scene: DEAD, ALONE, or the first of its twins there. */
static int fate(const WscSurvey *survey, const WscOffer *offer, int later) {
    if (!wsc_survey_is_live(survey, later, offer->service))
        return DEAD;
    const WscOffer *there = wsc_scenes_offer(survey->graph, later, offer->service);
    return there && there->situation == offer->situation
               ? survey->kin[there - survey->graph->offers].first
               : ALONE;
}

/* Splits the offers by their fates in a later scene, or with WSC_NONE by their targets. False once
 * no two are left together. */
static bool split(const Sorter *sorter, int scene, int later) {
    const WscScenes *graph = sorter->survey->graph;
    wsc_interner_clear(sorter->labels);
    int candidates = 0;
    WSC_FOR_OFFERS(offer, graph, scene) {
        int *label = &sorter->label[offer - graph->offers];
        if (*label == ALONE)
            continue;
        int key[] = {*label, later == WSC_NONE ? sole_target(graph, scene, offer)
                                               : fate(sorter->survey, offer, later)};
        *label = key[1] == ALONE ? ALONE : wsc_intern(sorter->labels, key, sizeof key);
        candidates += *label != ALONE;
    }
    return wsc_interner_count(sorter->labels) < candidates;
}

/* Where a twin's success leads from its own scene or from the next; nowhere once it is dead. */
static int after_success(const WscScenes *graph, int scene, int service) {
    const WscOffer *offer = wsc_scenes_offer(graph, scene, service);
    return offer ? sole_target(graph, scene, offer) : scene;
}

/* Whether a run that has had the success can copy the next move of one that has not, at no more
 * cost, and be the same success ahead afterwards. */
static bool can_stay_ahead(const WscScenes *graph, int scene, int ahead, int service) {
    if (graph->scenes[ahead].price == 0)
        return true;
    if (graph->scenes[ahead].price > graph->scenes[scene].price)
        return false;
    WSC_FOR_OFFERS(offer, graph, scene) {
        const WscOffer *copy = wsc_scenes_offer(graph, ahead, offer->service);
        const WscAction *action = wsc_offer_action(graph, offer);
        if (copy && copy->situation != offer->situation)
            return false;
        for (int e = 0; e < action->effect_count; e++)
            if (!action->effects[e].doubted &&
                after_success(graph, graph->targets[offer->first_target + e], service) !=
                    (copy ? graph->targets[copy->first_target + e] : ahead))
                return false;
    }
    return true;
}

static WscKin kin_of(const Sorter *sorter, int scene, const WscOffer *first) {
    const WscSurvey *survey = sorter->survey;
    int target = sole_target(survey->graph, scene, first);
    WscKin kin = {(int)(first - survey->graph->offers), true,
                  !wsc_survey_is_live(survey, target, first->service), true};
    for (int e = sorter->steps.first[scene]; e < sorter->steps.first[scene + 1]; e++) {
        int there = fate(survey, first, sorter->steps.targets[e]);
        kin.final &= there == DEAD || survey->kin[there].final;
        kin.welcome &= there == DEAD || survey->kin[there].welcome;
    }
    kin.welcome = kin.welcome && can_stay_ahead(survey->graph, scene, target, first->service);
    return kin;
}

void wsc_twins_find(WscSurvey *survey, WscGraph likely_steps) {
    const WscScenes *graph = survey->graph;
    g_autoptr(WscInterner) labels = wsc_interner_new();
    g_autofree int *label = g_new0(int, graph->offer_count + 1);
    g_autofree int *first_with = g_new0(int, graph->actions->model->scenario->service_count + 1);
    Sorter sorter = {survey, likely_steps, labels, label};
    for (int i = 0; i < graph->count; i++) {
        int scene = survey->likely.nodes[i];
        bool any =
            wsc_component_size(&survey->likely, scene) == 1 && split(&sorter, scene, WSC_NONE);
        for (int e = likely_steps.first[scene]; any && e < likely_steps.first[scene + 1]; e++)
            any = split(&sorter, scene, likely_steps.targets[e]);
        int first = graph->scenes[scene].first_offer, seen = 0;
        for (int offer = first; offer < first + graph->scenes[scene].offer_count; offer++) {
            survey->kin[offer] = (WscKin){.first = offer};
            if (!any || label[offer] == ALONE)
                continue;
            if (label[offer] == seen)
                first_with[seen++] = offer;
            int eldest = first_with[label[offer]];
            survey->kin[offer].first = eldest;
            if (eldest != offer && !survey->kin[eldest].has_twins)
                survey->kin[eldest] = kin_of(&sorter, scene, &graph->offers[eldest]);
        }
    }
}
