/* The optimum by the plain rules: every state written out, and value iteration. It shares nothing
 * with the solver. */
#pragma once

#include "model/position.h"

/* NAN if more than max_states can be reached. */
double brute_force(const WscPosition *from, const WscOdds *odds, int max_states);
