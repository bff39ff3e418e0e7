/* Small random scenarios. Each starts from a shape that one of the solver's shortcuts fits, and
 * then has none, a few or many features added that break the shortcut's conditions. */
#pragma once

#include "base/random.h"

/* YAML, which the caller frees. */
char *random_scenario(WscRandom *random);
