/* Forgets the values of variables that no service will read again, so that the early steps of a
 * long composition do not multiply the scenes of the late ones.
 *
 * A guard is dead if it tests one variable alone, and that test fails on every value that the
 * variable can still take. If the goal and give_up do not read a variable, and all guards whose
 * services do are dead, then any value that leaves them dead is as good. The lowest is taken. */
#pragma once

#include "solve/mdp/actions.h"

/* NULL if nothing can ever be forgotten. */
WscOblivion *wsc_oblivion_new(const WscActions *actions, WscArena *arena);

/* False if it changed no value. */
bool wsc_oblivion_apply(const WscOblivion *oblivion, int32_t *values);
