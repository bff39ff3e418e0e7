/* How the learned figures came to be: the store's lessons, folded in again one by one. */
#pragma once

#include "learn/figures.h"
#include "store/store.h"

typedef struct {
    double calls; /* of all services, so far */
    double at;    /* seconds since 1970, or NAN */
    GArray *figures;
} WscMoment;

/* At evenly spaced moments, from before the first lesson to after the last. */
typedef struct {
    GArray *moments;       /* of WscMoment; the figures of each are in the same order */
    int services_left_out; /* those called least, where there are many */
    bool pruned;           /* the store has forgotten older lessons */
    WscExperience *replay; /* owns the figures' texts */
} WscTimeline;

/* present is what the store has learned. NULL after a failure. */
WscTimeline *wsc_timeline_read(WscStore *store, const WscExperience *present, WscLearner learner,
                               const WscModel *model, WscDiags *diags);
void wsc_timeline_free(WscTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscTimeline, wsc_timeline_free)
