/* The linear equations of Markov chains: x = b + A x, where A is sparse and nothing is negative.
 * The answer's accuracy does not depend on how slowly the chain's cycles are left. */
#pragma once

#include "base/graph.h"

/* An edge from i to j with weight w adds w x[j] to x[i]. The powers of A must tend to zero.
 * x holds b on entry. */
void wsc_equations_solve(WscGraph graph, const double *weights, double *x);
