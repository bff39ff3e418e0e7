/* The order of the queue. Any order gives a plan; this one usually gives a good one.
 *
 * Services that open the way come first, then those that settle a doubt, then those that make
 * giving up cheaper. Services that set the same variables form a topic. One topic is finished
 * before the next, the likeliest to fail for its cost first, as a failure saves all later ones.
 * Within a topic, the cheapest for what they achieve come first. */
#pragma once

#include "solve/mdp/states.h"

/* For each service, from 0. The caller frees them. */
int *wsc_rank_services(const WscSearch *search);
