/* Offers are twins if, here and in every later scene, they are offered together with unchanged
 * figures, a success of either leads to the same scene, and a failure changes nothing. Without a
 * horizon, a twin b with no more cost per success than j is as good to call now in three cases.
 *
 * 1. Their success is final: both are dead after it. A plan that calls j now and b at some later
 *    points costs at least a weighted mean of two others: one calls both now, the other both at
 *    those points, and each calls b first (Greiner, Hayward, Jankowska and Molloy's siblings).
 *
 * 2. Each can be called once, and b's chance is no higher. Then b is, or beats, a coin that picks
 *    either j or a free failure. Where it picks j, b-first and j-first are the same. Where it picks
 *    the failure, b-first loses nothing. And seeing the coin beforehand could only help j-first.
 *
 * 3. Each can be called once, b's cost per failure is no higher either, and a success is welcome:
 *    never worse now than later. The same coin then picks between j and a free success.
 *
 * Under a horizon, b is as good if each takes one call, their success is final and welcome, and b
 * has no more cost and no less chance: trade their places in any plan, and the success comes no
 * later, at no more cost. */
#pragma once

#include "solve/mdp/survey.h"

/* Fills in survey->kin. */
void wsc_twins_find(WscSurvey *survey, WscGraph likely_steps);

typedef struct {
    double cost, success, failure; /* a failure that uses the service up */
    bool once;                     /* any other outcome leaves all as it was, the calls left too */
} WscTwin;

/* Whether b is as good to call now as j. */
static inline bool wsc_twin_suffices(WscKin kin, bool has_horizon, const WscTwin *b,
                                     const WscTwin *j) {
    bool once = b->once && j->once;
    if (has_horizon)
        return once && kin.final && kin.welcome && b->cost <= j->cost && b->success >= j->success;
    if (b->cost * j->success > j->cost * b->success)
        return false;
    return kin.final || (once && b->success * j->failure <= j->success * b->failure) ||
           (once && kin.welcome && b->cost * j->failure <= j->cost * b->failure);
}
