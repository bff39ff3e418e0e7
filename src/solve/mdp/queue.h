/* The plan to fall back on: the services stand in one queue, and a run calls or skips each in turn.
 * The best such plan is quick to find and small, as it remembers only its place in the queue. It
 * gives each new state an upper bound, and ends the branches that the search never got to. */
#pragma once

#include "solve/mdp/states.h"

/* Services of a lower rank are behind it. */
typedef struct {
    int scene, rank, calls_left;
} WscQueuePlace;

/* ranks has one for each service. */
WscQueue *wsc_queue_new(const WscSearch *search, const int *ranks);
void wsc_queue_free(WscQueue *queue);

/* Behind every service that the key has used. */
WscQueuePlace wsc_queue_place(const WscQueue *queue, const WscKey *key);
double wsc_queue_value(const WscQueue *queue, const WscKey *key);

/* Moves up to the next offer that is worth calling. NULL to stop. */
const WscOffer *wsc_queue_advance(const WscQueue *queue, WscQueuePlace *place);
WscQueuePlace wsc_queue_after(const WscQueue *queue, WscQueuePlace place, const WscOffer *offer,
                              int effect);
