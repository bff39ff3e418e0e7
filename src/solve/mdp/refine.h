/* Branch and bound over states, depth first. Only the offer with the least lower bound is looked
 * into, and only until it is shown to be nearly the best, or no better than another. */
#pragma once

#include "solve/mdp/states.h"

/* Narrows a state's bounds until they are within tolerance, or the budget is spent. */
void wsc_refine(WscSearch *search, int state, double tolerance);

/* Bounds all gates from the last to the first, and then the root, whose bounds it returns. */
WscBounds wsc_refine_root(WscSearch *search, double tolerance);
