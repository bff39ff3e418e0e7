/* Floors for the beliefs that are sure of the state. They start as Hauskrecht's fast informed
 * bound, which lets each move be chosen in the knowledge of the state one step before. */
#pragma once

#include "solve/points/point.h"

/* A weight this near to 1 is taken for 1. */
#define WSC_WHOLE (1 - 1e-12)

typedef struct {
    double *floors; /* move after move, for each state; NULL while the block is closed */
    double *least;  /* for each state, over the moves */
    bool loose;     /* whether search could lift them */
    int place;      /* while it is being opened */
} WscCorners;

/* Opens a block and the closed ones nearest after it, as far as about `most` floors. corners holds
 * the WscCorners of each block, and grows with the model. */
void wsc_corners_open(WscBench *bench, GArray *corners, int block, size_t most);

/* The block whose corners serve: a closed one's relaxation, or else itself. */
int wsc_corners_stand_in(const WscPomdp *pomdp, const GArray *corners, int block);
