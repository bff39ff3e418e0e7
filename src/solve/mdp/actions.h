/* The services as the solver sees them: outcomes that do the same are one effect, and services
 * with the same `when` share a guard. None of it depends on the odds. */
#pragma once

#include "model/position.h"
#include "solve/mdp/digits.h"

typedef struct {
    const WscOutcome *outcome; /* one of those that have it */
    bool uses_up;              /* the service cannot be called again */
    bool doubted;              /* in_doubt, which has no probability */
} WscEffect;

typedef struct {
    int effect_count;
    const WscEffect *effects;
    const int *effect_of; /* for each outcome */
    int calls;
    WscBitField usage; /* the calls made; all ones once it is used up */
    bool wears;        /* whether its usage can change at all */
} WscAction;

typedef struct {
    int conjunct_count;
    const WscExpr **conjuncts;
    bool resolves_doubt;
    int first_service;
} WscGuard;

typedef struct WscOblivion WscOblivion;

typedef struct {
    const WscModel *model;
    const WscDigits *digits;
    WscAction *of; /* for each service */
    int usage_words, most_effects;
    int guard_count;
    WscGuard *guards;
    int *next_service;           /* with the same guard, or WSC_NONE */
    const WscOblivion *oblivion; /* or NULL */
} WscActions;

WscActions *wsc_actions_new(const WscModel *model, WscArena *arena);

/* Whether the effect leaves the service's usage as it is. */
static inline bool wsc_is_free(const WscAction *action, int effect) {
    return action->calls == WSC_UNLIMITED && !action->effects[effect].uses_up;
}

/* The calls that a service has left at a position, or WSC_UNLIMITED. */
int wsc_actions_allowance(const WscActions *actions, const WscPosition *position, int service);
