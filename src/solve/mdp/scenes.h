/* The graph of scenes. A scene is a state of the variables alone; an offer is a service whose
 * `when` holds there. Limits on calls are left to the search, so the graph stays small where the
 * states are countless. It does not depend on the odds. */
#pragma once

#include "base/interner.h"
#include "solve/mdp/actions.h"
#include "solve/mdp/budget.h"

typedef struct {
    int service, situation;
    int first_target; /* the scenes that its effects lead to */
} WscOffer;

typedef struct {
    int first_offer, offer_count;
    int depth;        /* calls from the root */
    WscEnding ending; /* of a run that stops here */
    bool unexplored;  /* the budget ran out before its offers were made */
    double price;     /* of stopping here */
    double unmet;     /* the part of the goal that does not hold */
} WscScene;

/* Scene 0 is the root. */
typedef struct {
    const WscActions *actions;
    int count, offer_count, target_count;
    WscScene *scenes;
    WscOffer *offers;
    int *targets;
    bool whole; /* no scene is unexplored */
    WscInterner *keys;
} WscScenes;

/* The target of an in_doubt that ends the run. */
enum { WSC_STRANDED = -1 };

/* Breadth first while the budget lasts; then depth first for corridor_steps, or for many times
 * that if the goal is slow to appear. */
WscScenes *wsc_scenes_explore(const WscActions *actions, const WscPosition *root, WscBudget *budget,
                              size_t corridor_steps);
void wsc_scenes_free(WscScenes *scenes);

/* WSC_NONE if the graph lacks it. */
int wsc_scenes_find(const WscScenes *scenes, const int32_t *values);
/* NULL if the scene does not offer the service. */
const WscOffer *wsc_scenes_offer(const WscScenes *scenes, int scene, int service);
size_t wsc_scenes_bytes(const WscScenes *scenes);

static inline const WscAction *wsc_offer_action(const WscScenes *scenes, const WscOffer *offer) {
    return &scenes->actions->of[offer->service];
}

#define WSC_FOR_OFFERS(offer, graph, scene)                                                        \
    for (const WscOffer *(offer) = (graph)->offers + (graph)->scenes[scene].first_offer,           \
                        *offer##_end = (offer) + (graph)->scenes[scene].offer_count;               \
         (offer) < offer##_end; (offer)++)
