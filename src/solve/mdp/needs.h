/* The search's main lower bound, from what must still happen before a chapter's exit (chapters.h).
 *
 * On average a run pays the same if failures are free and each success costs cost / chance. At
 * those prices no plan beats a prophet, who knows which services will succeed and takes the
 * cheapest m of them to move a digit by m. With several digits, a service's cost is shared out
 * among those that it moves, and the prophets' bills add up.
 *
 * A run that stops short pays at least G more than one that takes an exit. Let each prophet buy
 * missing steps at a price t, with the sum of t * m at most G, and let F be a chance with which
 * every plan must stop short. Then, above the cheapest exit, every plan costs at least
 *
 *     sum of the prophets' bills  +  F * (G - sum of t * m). */
#pragma once

#include "solve/mdp/states.h"

WscNeeds *wsc_needs_new(const WscSearch *search);
void wsc_needs_free(WscNeeds *needs);

/* Before the first bound with new odds. */
void wsc_needs_begin(WscNeeds *needs);
/* Takes in the gates that a component of survey->likely leads to. Later components come first. */
void wsc_needs_take_gates(WscNeeds *needs, int component);

double wsc_needs_bound(WscNeeds *needs, const WscKey *key);
