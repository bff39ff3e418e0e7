/* Heuristic search over beliefs, after HSVI (Smith and Simmons). A trial follows the moves with
 * the least floor toward the beliefs where the bounds are furthest apart; both bounds are then
 * backed up along its path, each on a thread of its own. The result does not depend on timing. */
#pragma once

#include "solve/points/ceiling.h"
#include "solve/points/floor.h"
#include "solve/solve.h"

#include "base/random.h"

/* The settings, with the defaults for hidden state in place of zeros. */
WscSolveSettings wsc_belief_settings(const WscSolveSettings *given);

typedef struct {
    WscPomdp *pomdp;
    GPtrArray *points, *path;
    WscFloor floor;
    WscCeiling ceiling;
    WscRandom random;
    int trials;

    WscSolveSettings settings;
    double began, reported;
    bool halted; /* by a limit, or by the user */
} WscPointSearch;

/* The settings have no zeros. The limits count from the time `began`. */
WscPointSearch *wsc_point_search_new(WscPomdp *pomdp, const WscKernels *kernels,
                                     const WscSolveSettings *settings, double began);
void wsc_point_search_free(WscPointSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscPointSearch, wsc_point_search_free)

/* The point for a belief, which is added if it is new. It belongs to the search. */
WscBeliefPoint *wsc_point_search_point(WscPointSearch *search, int block, const double *belief);

/* One trial from the root, unless its bounds are within tolerance. Returns whether it made one. */
bool wsc_point_search_step(WscPointSearch *search, WscBeliefPoint *root, double tolerance);

/* Reports progress, and sets halted at a limit. Returns whether the search may go on. */
bool wsc_point_search_may_go_on(WscPointSearch *search, const WscBeliefPoint *root);

/* In steps of about a nanosecond. */
size_t wsc_point_search_work(const WscPointSearch *search);
