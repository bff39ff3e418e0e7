/* A ladder is a scene where each call either changes nothing or takes a clean step (survey.h): a
 * waterfall of providers, or one stage of a long composition. Give each offer the index
 *
 *     (cost + sum over its steps of chance * value of the target) / chance of taking a step.
 *
 * Without a horizon it is best to call the offers by rising index, each until it is used up, and
 * to stop where the index reaches the price of stopping. For swapping two neighbouring calls
 * changes nothing else, and saves (chance of one) * (chance of the other) * (index - index). */
#pragma once

#include "solve/mdp/states.h"

typedef struct {
    double index;
    double leaving, again; /* the chances of a step, and of a failure that allows another call */
    const WscOffer *offer;
} WscRung;

WscLadders *wsc_ladders_new(const WscSearch *search);
void wsc_ladders_free(WscLadders *ladders);

static inline bool wsc_is_ladder(const WscSearch *search, const WscKey *key) {
    return search->survey->of[key->scene].ladder && key->calls_left == WSC_UNLIMITED;
}

/* Orders a ladder by the present bounds of the gates that it leads to. */
void wsc_ladder_sort(WscSearch *search, int scene);
/* Those worth calling, best first. */
const WscRung *wsc_ladder_rungs(const WscSearch *search, int scene, int *count);
/* Of the key without its horizon. */
WscBounds wsc_ladder_bounds(const WscSearch *search, const WscKey *key);

/* The key after a call, as wsc_key_step gives it. Under a horizon not every rung gets its turn; but
 * on the last ladder of a run, with one call for each rung, the same swap shows that those that do
 * are called in order. So a failure there also uses up the rungs that were passed over. */
void wsc_ladder_step(const WscSearch *search, const WscKey *from, const WscOffer *offer, int effect,
                     WscKey *to);
