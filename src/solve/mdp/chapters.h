/* A chapter is a part of the scene graph that hangs together by steps that are not clean. A run
 * that is to reach the goal must leave it by an exit: a clean step to a hopeful scene. On the way
 * some digits must move, and only some services move them. */
#pragma once

#include "solve/mdp/survey.h"

enum { WSC_MAX_NEED = 64 };

typedef struct {
    int chapter, service, digit;
    int reach; /* the farthest that one call moves the digit */
} WscMover;

typedef struct {
    int *of;          /* for each scene */
    GArray *movers;   /* by chapter, then by service */
    int *first_mover; /* for each chapter, and one past the last */
    uint8_t *needs;   /* for each scene and digit: how far it must move, up to WSC_MAX_NEED */
} WscChapters;

/* NULL where the graph is too large for this to pay. */
WscChapters *wsc_chapters_new(const WscSurvey *survey);
void wsc_chapters_free(WscChapters *chapters);

/* target is a place in the graph's targets. */
static inline bool wsc_is_exit(const WscSurvey *survey, int target) {
    return survey->clean[target] && survey->of[survey->graph->targets[target]].hopeful;
}
