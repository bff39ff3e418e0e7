/* A better order for the queue, by moving one service at a time to the place that suits it best.
 * That pays where services overlap in what they achieve, which ranks.h cannot weigh. It reckons
 * with one call for each service and no horizon, so the result is a proposal, to be checked. */
#pragma once

#include "solve/mdp/states.h"

/* Starts from the given ranks, and takes at most half of the budget. False if it changed none. */
bool wsc_reorder(const WscSearch *search, int *ranks);
