/* From the choices of states to a plan, with a branch for every outcome. */
#pragma once

#include "solve/mdp/states.h"

typedef struct {
    bool partial;
    double
        roughness;  /* a state whose bounds are further apart, relatively, is searched on the way */
    size_t steps;   /* for that, on likely branches and again on those of probability 0 */
    double seconds; /* since the start, after which no more is searched */
} WscExtraction;

/* The plan costs at most the root's upper bound, unless it was too large and cut is set. */
WscPlan *wsc_extract_plan(WscSearch *search, WscExtraction how, bool *cut);
