/* Two offers are siblings if, here and in every later scene, they are offered together with
 * unchanged figures, a success of either leads to the same scene, where both are dead, and a
 * failure changes nothing.
 *
 * Without a horizon, some best plan never calls a sibling while one with a lower cost per success
 * is left (the siblings theorem of Greiner, Hayward, Jankowska and Molloy). Take a plan that calls
 * the worse one now and the better one at some later points. Its cost is at least a weighted mean
 * of the costs of two others: one calls both now, the other both at those points, and each calls
 * the better one first. */
#include "solve/mdp/survey.h"

enum { DEAD = -1, ALONE = -2 };

typedef struct {
    WscSurvey *survey;
    WscInterner *labels;
    int *label;    /* for each offer: equal for those that may still be siblings */
    int *offer_of; /* for each service: its offer in some scene */
} Sorter;

/* The one scene that the offer's successes lead to, if it is dead there; else ALONE. */
static int sole_target(const WscSurvey *survey, int scene, const WscOffer *offer) {
    const WscAction *action = wsc_offer_action(survey->graph, offer);
    int found = ALONE;
    for (int e = 0; e < action->effect_count; e++) {
        int target = survey->graph->targets[offer->first_target + e];
        if (action->effects[e].doubted || target == scene)
            continue;
        if ((found != ALONE && found != target) ||
            wsc_survey_is_live(survey, target, offer->service))
            return ALONE;
        found = target;
    }
    return found;
}

/* What has become of an offer in a later scene. */
static int fate(const Sorter *sorter, const WscOffer *offer, int later) {
    const WscScenes *graph = sorter->survey->graph;
    if (!wsc_survey_is_live(sorter->survey, later, offer->service))
        return DEAD;
    int there = sorter->offer_of[offer->service], first = graph->scenes[later].first_offer;
    if (there < first || there >= first + graph->scenes[later].offer_count ||
        graph->offers[there].service != offer->service ||
        graph->offers[there].situation != offer->situation)
        return ALONE;
    return sorter->survey->kin[there];
}

/* Splits the offers by their fates in a later scene, or with WSC_NONE by their targets. False once
 * no two are left together. */
static bool split(Sorter *sorter, int scene, int later) {
    const WscScenes *graph = sorter->survey->graph;
    if (later != WSC_NONE) {
        WSC_FOR_OFFERS(offer, graph, later)
        sorter->offer_of[offer->service] = (int)(offer - graph->offers);
    }
    wsc_interner_clear(sorter->labels);
    int candidates = 0;
    WSC_FOR_OFFERS(offer, graph, scene) {
        int *label = &sorter->label[offer - graph->offers];
        if (*label == ALONE)
            continue;
        int key[] = {*label, later == WSC_NONE ? sole_target(sorter->survey, scene, offer)
                                               : fate(sorter, offer, later)};
        *label = key[1] == ALONE ? ALONE : wsc_intern(sorter->labels, key, sizeof key);
        candidates += *label != ALONE;
    }
    return wsc_interner_count(sorter->labels) < candidates;
}

void wsc_survey_find_siblings(WscSurvey *survey, WscGraph likely_steps) {
    const WscScenes *graph = survey->graph;
    int services = graph->actions->model->scenario->service_count;
    g_autoptr(WscInterner) labels = wsc_interner_new();
    g_autofree int *label = g_new0(int, graph->offer_count + 1);
    g_autofree int *offer_of = g_new0(int, services + 1);
    g_autofree int *first_with = g_new(int, services + 1);
    Sorter sorter = {survey, labels, label, offer_of};
    for (int i = 0; i < graph->count; i++) {
        int scene = survey->likely.nodes[i];
        bool any =
            wsc_component_size(&survey->likely, scene) == 1 && split(&sorter, scene, WSC_NONE);
        for (int e = likely_steps.first[scene]; any && e < likely_steps.first[scene + 1]; e++)
            any = split(&sorter, scene, likely_steps.targets[e]);
        int first = graph->scenes[scene].first_offer, seen = 0;
        for (int offer = first; offer < first + graph->scenes[scene].offer_count; offer++) {
            if (any && label[offer] == seen)
                first_with[seen++] = offer;
            survey->kin[offer] = any && label[offer] != ALONE ? first_with[label[offer]] : offer;
        }
    }
}
