/* Replies that give a wanted outcome: the file's own examples, or ones derived from its `match`
 * and `save`. */
#pragma once

#include "run/classify.h"

/* Makes a reply for a declared outcome, given the inputs and saved values in scope. Returns whether
 * it is classified as that outcome; if not, example holds the nearest that was found. What example
 * points to is in the arena. */
bool wsc_example_for(const WscScenario *scenario, const WscService *service, int outcome,
                     const WscScope *scope, WscArena *arena, WscExample *example);

/* How an example is classified. */
WscVerdict wsc_example_classify(const WscService *service, const WscExample *example,
                                const WscScope *scope);
