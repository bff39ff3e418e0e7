/* A POMDP in the form that the point-based solver takes, from a file or from a scenario.
 *
 * States are gathered in blocks, and the history of a run always tells which block it is in, so a
 * belief spans one block. Weights that sum to less than 1 stand for both the discount and the
 * chance that the run ends. Costs are minimised. */
#pragma once

#include "base/arena.h"
#include "model/hidden_call.h"

enum { WSC_MAX_ARCS = 1 << 25 };

/* One observation after which the run goes on. Its arcs are in order of from. */
typedef struct {
    int observation, block;
    int arc_count;
    const WscArc *arcs;
} WscTurn;

typedef struct {
    int action;
    int turn_count;
    const WscTurn *turns;
    const double *cost; /* for each state */
} WscBlockMove;

typedef struct {
    int size;
    int move_count; /* 0 until the block is expanded */
    const WscBlockMove *moves;
    int relaxation; /* a block with the same states that costs no more, or WSC_NONE */
    int fallback_count;
    const double *fallbacks; /* plain policies one after another: for each state, their most cost */
} WscBlock;

typedef struct {
    WscArena *arena; /* owns all of it */
    GPtrArray *blocks;
    int start_block;
    const double *start;
    double least; /* no run costs less, from any state */
    bool undiscounted;
    /* Gives a block its moves, which may add blocks. NULL if all have theirs. */
    void (*expand)(void *owner, int block);
    void *owner;
} WscPomdp;

WscPomdp *wsc_pomdp_new(void);
void wsc_pomdp_free(WscPomdp *pomdp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscPomdp, wsc_pomdp_free)

/* The new block has the next number. */
WscBlock *wsc_pomdp_add_block(WscPomdp *pomdp, int size);

static inline const WscBlock *wsc_pomdp_block(const WscPomdp *pomdp, int block) {
    return pomdp->blocks->pdata[block];
}

/* Sets after to the belief that follows a turn, and returns the turn's weight. If that is 0, after
 * is of no use. A NULL before stands for equal weights. */
double wsc_turn_forward(const WscPomdp *pomdp, const WscTurn *turn, const double *before,
                        double *after);

/* Adds, to the value of each state before the turn, its share of the values after. */
void wsc_turn_backward(const WscTurn *turn, const double *after, double *before);
