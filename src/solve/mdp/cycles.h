/* States on a cycle have the same usage, and scenes in one component of survey->loops. They are
 * solved together, from the bounds of the states that they lead out to. */
#pragma once

#include "solve/mdp/states.h"

static inline bool wsc_is_on_cycle(const WscSearch *search, const WscKey *key) {
    return key->calls_left == WSC_UNLIMITED &&
           wsc_component_size(&search->survey->loops, key->scene) > 1;
}

/* Updates the bounds and choices of all states on the cycles through one. Appends to exits the
 * states outside on whose bounds the lower bound of that one rests. */
void wsc_cycle_settle(WscSearch *search, int state, GArray *exits);

/* All states on the cycles through one. The caller frees them. */
int *wsc_cycle_states(WscSearch *search, int state, int *count);
