/* What the shape of the scene graph proves, whatever the odds: which usage can be forgotten, where
 * the problem falls apart, and where the order of calls is known. */
#pragma once

#include "solve/mdp/scenes.h"

typedef struct {
    /* Only a window of the usage words can matter in a scene. These two masks cover it. */
    int first_word, word_count;
    uint64_t *tracked; /* services that may have been called, and may be offered again */
    uint64_t *live;    /* services that may be offered from here on, with a chance above 0 */

    bool gate;    /* a clean step leads here */
    bool ladder;  /* every step out of it is clean */
    bool hopeful; /* the goal, or an unexplored scene, can be reached */
} WscSceneFacts;

/* See twins.h. */
typedef struct {
    int first; /* of the offer and its twins; only that one has the rest filled in */
    bool has_twins, final, welcome;
} WscKin;

typedef struct {
    WscArena *arena;
    const WscScenes *graph;
    WscSceneFacts *of; /* for each scene */
    int widest_window;

    WscComponents whole;  /* by all steps */
    WscComponents likely; /* by all but in_doubt */
    WscComponents loops;  /* by steps that use nothing up: the only cycles among states */
    int *first_place;     /* for each service: the highest component of `whole` that offers it */

    /* For each target. A step is clean if it never comes back, and nothing that was called up to
     * it can be called after it. What follows then has one value, however the run got there. */
    bool *clean;
    WscKin *kin; /* for each offer */
} WscSurvey;

WscSurvey *wsc_survey_new(const WscScenes *graph);
void wsc_survey_free(WscSurvey *survey);

/* Whether a service that was offered before the scene may be offered again from there on. */
bool wsc_survey_is_live(const WscSurvey *survey, int scene, int service);

static inline int wsc_component_size(const WscComponents *components, int node) {
    return components->first[components->of[node] + 1] - components->first[components->of[node]];
}
