/* Plans for a choice among alternatives without their joint belief. Let f(y) be the least cost of
 * one alternative alone, where giving up costs y. Trying them in turn, never going back, costs
 * f1(f2(... fn(give_up))), and that is the plan. No plan costs less than Whittle's integral of
 * f1'(y) f2'(y) ... fn'(y) from 0 to give_up (Brown and Smith, "Optimal sequential exploration:
 * bandits, clairvoyants, and wildcats", 2013). */
#pragma once

#include "solve/belief_joint.h"

/* alternatives is from wsc_alternatives. Up to most_together of the best are also planned as one,
 * while that is quick. Otherwise as wsc_solve_joint. */
bool wsc_solve_alternatives(const WscBeliefTask *task, const GPtrArray *alternatives,
                            int most_together, WscSolution *solution);
