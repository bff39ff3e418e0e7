/* The sums of the bound that needs.h describes, for the states of one scene. */
#pragma once

#include "solve/mdp/states.h"

/* A service as one prophet sees it: so many tries, each of which may move the digit by reach, or
 * else may be the last. */
typedef struct {
    int service, digit;
    double price; /* of one step */
    double chance, dropout;
    int reach, tries;
    bool counted; /* each call made is a try less */
    bool steady;  /* its figures are the same in every scene */
} WscItem;

typedef struct WscProphets WscProphets;

/* distances has one for each digit. The items of one service are neighbours. Costs are shared out
 * so as to suit the given key. stakes is G. */
WscProphets *wsc_prophets_new(const WscSearch *search, const WscKey *key, const uint8_t *distances,
                              const GArray *items, double stakes, WscArena *arena);

double wsc_prophets_bound(WscProphets *prophets, const WscKey *key, double stakes);
