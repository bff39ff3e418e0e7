/* The upper bound: the best of a set of policies, each known by its cost in every state of its
 * block (an alpha vector). A policy is a move, and an earlier policy for each of the move's turns.
 */
#pragma once

#include "solve/points/point.h"

typedef struct {
    int block;
    int move;       /* WSC_NONE for a fallback of the block */
    int first_link; /* where its turns' policies start in links */
    bool living;    /* some point has a use for it */
    bool wanted;    /* while pruning */
    double *costs;  /* NULL once it is not living, unless keeps_plans */
} WscPolicy;

typedef struct {
    WscBench bench;
    GArray *policies, *links;
    GArray *shelves;  /* for each block */
    bool keeps_plans; /* the links and costs of all policies, and not only a bound */
    int living, prune_at;
    int backup_began; /* the number of policies at that time */
    guint sweep;      /* how many points the present sweep has yet to visit */
} WscCeiling;

WscCeiling wsc_ceiling_new(WscBench bench);
void wsc_ceiling_clear(WscCeiling *ceiling);

static inline WscPolicy *wsc_ceiling_policy(const WscCeiling *ceiling, int policy) {
    return &g_array_index(ceiling->policies, WscPolicy, policy);
}

static inline int wsc_ceiling_link(const WscCeiling *ceiling, int policy, int turn) {
    return g_array_index(ceiling->links, int,
                         wsc_ceiling_policy(ceiling, policy)->first_link + turn);
}

/* The cost of the best policy for a belief. pick starts as zeros, and belongs to that belief. */
double wsc_ceiling_scan(WscCeiling *ceiling, int block, const double *belief, WscPick *pick);
/* The picks for the turns of a move at a point. */
WscPick *wsc_ceiling_picks(WscCeiling *ceiling, WscBeliefPoint *point, int move);

/* Adds the best policy that begins with one move at the point, if that is better than any. */
void wsc_ceiling_backup(WscCeiling *ceiling, WscBeliefPoint *point);
/* Goes on backing up all points in turn, until the bench's work reaches a mark. */
void wsc_ceiling_sweep(WscCeiling *ceiling, size_t until);
