/* Bounds on the value of a .pomdp file's start belief. */
#pragma once

#include "solve/points/lanes.h"
#include "solve/solve.h"

typedef struct {
    double lower, upper; /* in the file's terms */
    bool costs;          /* or else rewards */
    bool optimal;
    double seconds;
    int states, actions, observations;
} WscPomdpBounds;

/* The precision is absolute. The time limit includes reading the file. Progress is in the
 * file's terms too, with the upper bound as its cost. False after an error. */
bool wsc_solve_pomdp_file(const char *path, const WscSolveSettings *settings,
                          const WscKernels *kernels, WscPomdpBounds *bounds, WscDiags *diags);
