/* The offers of a state that could be the best. */
#pragma once

#include "solve/mdp/states.h"

/* Lists those that could beat the state's upper bound. scratch is room for a key. */
void wsc_options_list(WscSearch *search, int state, const WscKey *key, WscKey *scratch);
