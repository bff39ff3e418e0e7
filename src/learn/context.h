/* The contexts by which learn_by keeps odds apart. */
#pragma once

#include "model/model.h"

/* For each situation, the values of its service's learn_by in words, or "". The scenario has
 * refused secret inputs there. The caller frees the list. */
GStrv wsc_contexts_new(const WscModel *model);

bool wsc_input_keys_learning(const WscScenario *scenario, int input);
