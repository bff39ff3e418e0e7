/* The states of one solve, each with bounds on its value. A state is a scene, the calls left, and
 * the usage of those services that can still matter. Usage counts from the solve's position. */
#pragma once

#include "solve/mdp/survey.h"

typedef struct {
    int32_t scene, calls_left;
    uint64_t usage[]; /* the scene's window */
} WscKey;

/* lower is proved, and a plan that follows the states' choices costs at most upper. */
typedef struct {
    double lower, upper;
} WscBounds;

/* A choice is the number of an offer, or one of these. */
enum { WSC_STOP = -1, WSC_JOIN_QUEUE = -2 };

typedef struct {
    WscBounds bounds;
    int choice;
    int first_option, option_count; /* listed at the first visit */
    uint16_t visits;                /* by the search */
    bool fixed;                     /* a plan has been built on its choice */
} WscState;

/* An offer that could be a state's best. */
typedef struct {
    double lower; /* of the state's value, if it is */
    const WscOffer *offer;
} WscOption;

/* What an unexplored scene counts as. */
typedef enum {
    WSC_GIVEN_UP, /* for a complete plan, which ends there */
    WSC_FREE,     /* for a lower bound */
    WSC_GUESSED,  /* for a partial plan, which is continued there: by how much is left to do */
} WscUnexplored;

typedef struct WscLadders WscLadders;
typedef struct WscNeeds WscNeeds;
typedef struct WscQueue WscQueue;

typedef struct {
    const WscSurvey *survey;
    const WscScenes *graph;
    WscBudget *budget;
    WscUnexplored unexplored;
    WscKey *root;

    int *allowance;   /* for each service: its calls left at the root, or WSC_UNLIMITED */
    double *costs;    /* for each situation: of a call, with its time and its outcome */
    double *chances;  /* for each effect, from its situation's first_outcome on */
    bool *reachable;  /* for each scene */
    WscBounds *gates; /* for each scene that is a gate: its value without usage or horizon */

    WscInterner *keys;
    GArray *states, *options;
    WscLadders *ladders;
    /* Made when the first state is, which many solves never need. */
    bool has_estimates;
    WscNeeds *needs;
    WscQueue *queue;
    double *relaxed; /* for each scene: its value if no service were ever used up */
} WscSearch;

WscSearch *wsc_search_new(const WscSurvey *survey);
void wsc_search_free(WscSearch *search);
/* Forgets all states, and takes in the odds and the position, which lies in the given scene. */
void wsc_search_begin(WscSearch *search, const WscOdds *odds, const WscPosition *from, int scene);

/* Looks for a clearly better queue. If it finds one, it forgets all states, whose plans end in the
 * old one, and returns true. */
bool wsc_search_requeue(WscSearch *search);

/* Room for any key. The caller frees it. */
WscKey *wsc_key_new(const WscSearch *search);
/* The key of a scene in which nothing has been used. */
void wsc_key_reset(const WscSearch *search, WscKey *key, int scene, int calls_left);

static inline size_t wsc_key_size(const WscSearch *search, const WscKey *key) {
    return sizeof *key + search->survey->of[key->scene].word_count * sizeof *key->usage;
}

/* The calls that an offered service has left, or WSC_UNLIMITED. */
static inline int wsc_key_calls(const WscSearch *search, const WscKey *key, int service) {
    WscBitField usage = search->graph->actions->of[service].usage;
    usage.word -= search->survey->of[key->scene].first_word;
    int used = wsc_bit_field_get(usage, key->usage);
    return (uint64_t)used == usage.ones ? 0 : search->allowance[service] - used;
}

/* The key after one call, with all that is tracked in the scene that it leads to. With offer NULL,
 * the key of a move to that scene that uses up no service. to may be from if the scene stays. */
void wsc_key_step(const WscSearch *search, const WscKey *from, const WscOffer *offer, int effect,
                  int scene, WscKey *to);
void wsc_key_use_up(const WscSearch *search, WscKey *key, int service);
/* Drops the usage that matters only after an in_doubt, and so not to the key's value. */
void wsc_key_trim(const WscSearch *search, WscKey *key);

static inline const double *wsc_offer_chances(const WscSearch *search, const WscOffer *offer) {
    return search->chances +
           search->graph->actions->model->situations[offer->situation].first_outcome;
}

static inline double wsc_scene_price(const WscSearch *search, int scene) {
    const WscScene *at = &search->graph->scenes[scene];
    if (!at->unexplored || search->unexplored == WSC_GIVEN_UP)
        return at->price;
    return search->unexplored == WSC_FREE ? 0 : at->price * at->unmet;
}

static inline WscState *wsc_state_at(const WscSearch *search, int number) {
    return &g_array_index(search->states, WscState, number);
}

/* Copies a state's key. */
void wsc_state_key(const WscSearch *search, int number, WscKey *key);

/* The bounds of a key, which is trimmed. state gets its number, or WSC_NONE where the value has a
 * closed form and needs no state. */
WscBounds wsc_search_look(WscSearch *search, WscKey *key, int *state);

/* The better of stopping and joining the queue, with a lower bound of 0. */
WscState wsc_search_fallback(const WscSearch *search, const WscKey *key);

static inline double wsc_gap(WscBounds bounds) {
    return bounds.upper - bounds.lower;
}
