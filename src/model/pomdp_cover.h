/* Finds the visible part of a .pomdp file's state: sets of states, such that all that can follow
 * one set by one action and observation lies within one set. Sets may overlap. */
#pragma once

#include "model/pomdp_file.h"

typedef struct {
    const WscPomdpFile *file;
    const bool *finished; /* states that are left out */
    GPtrArray *sets;      /* GArrays of states; set 0 holds those of the start, and no successor */
    GPtrArray *homes;     /* for each state, NULL or a GArray of the sets but 0 that hold it */
    GArray *overlaps;     /* scratch, for each set */

    /* After wsc_cover_follow: the observations that can come, and WscArcs for each observation.
     * from is a place in the set; to is a state of the file. */
    GArray *observed;
    GPtrArray *arcs;
    int *marks, mark; /* scratch, for each state */
} WscCover;

WscCover wsc_cover_find(const WscPomdpFile *file, const bool *finished);
void wsc_cover_clear(WscCover *cover);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscCover, wsc_cover_clear)

void wsc_cover_follow(WscCover *cover, int set, int action);
/* The set for the states that these arcs lead to, or WSC_NONE. */
int wsc_cover_home(WscCover *cover, const GArray *arcs);
