/* A scenario with the inputs that shape its plan, as a decision process. The model is the
 * structure, which stays; the odds are the figures, which learning changes. */
#pragma once

#include "scenario/scenario.h"

/* The states in which a service has the same figures: the same case of each of its amounts
 * holds, and its learn_by variables have the same values. Most services have one situation. */
typedef struct {
    int service;
    int first_outcome; /* where its figures for each outcome start in WscOdds */
    /* Name the distributions in words that survive edits elsewhere in the file: the cases that
     * hold, "" without any. Situations of a service with equal keys share what is learned. */
    const char *odds_key, *availability_key;
    const char *context_key; /* values of its learn_by variables, "" without any */
    bool reads_hidden;       /* whether odds_key or availability_key depends on hidden state */
    const int32_t *example;  /* a state in it, known in part; NULL if it takes in all states */
} WscSituation;

typedef struct {
    int situation_count, outcome_count;
    double *availability, *latency, *cost; /* for each situation */
    double *p; /* for each outcome of each situation, given an answer; 0 for the built-in ones */
    double *outcome_cost;
} WscOdds;

/* A value that stands for a doubt. */
typedef struct {
    int variable, value;
} WscDoubt;

typedef struct WscHidden WscHidden;
typedef struct WscSituationIndex WscSituationIndex;

typedef struct WscModel {
    const WscScenario *scenario;
    json_object *inputs;
    int situation_count;
    const WscSituation *situations;
    const int *first_situation; /* for each service, and one past the last */
    const WscOdds *stated;
    int doubt_count;
    const WscDoubt *doubts;
    const bool *resolves_doubt; /* for each service: whether its `when` requires a doubt */
    const WscHidden *hidden;    /* NULL without hidden variables */
    const WscSituationIndex *index;
    WscArena *arena;
} WscModel;

/* The scenario must outlive the model. NULL after errors, such as chances that do not sum to 1
 * or a negative cost for these inputs. */
WscModel *wsc_model_new(const WscScenario *scenario, json_object *inputs, WscDiags *diags);
void wsc_model_free(WscModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscModel, wsc_model_free)

/* values holds every variable, the hidden ones too wherever an amount reads them. */
int wsc_model_situation(const WscModel *model, int service, const int32_t *values);
double wsc_model_give_up(const WscModel *model, const int32_t *values);

/* 0 if it is not stated, or if no case holds. */
double wsc_model_amount(const WscModel *model, const WscAmount *amount, const int32_t *values);

/* Writes to after, which starts as a copy of before, an outcome's sets of visible variables. */
void wsc_model_apply(const WscModel *model, const WscOutcome *outcome, const int32_t *before,
                     int32_t *after);

bool wsc_model_is_doubt(const WscModel *model, int variable, int value);
bool wsc_model_in_doubt(const WscModel *model, const int32_t *values);
/* Whether this is an in_doubt that the scenario does not handle, which ends the run. */
bool wsc_model_strands(const WscModel *model, const WscOutcome *outcome);

/* All zero. */
WscOdds *wsc_odds_new(int situation_count, int outcome_count);
WscOdds *wsc_odds_copy(const WscOdds *odds);
void wsc_odds_assign(WscOdds *to, const WscOdds *from);
void wsc_odds_free(WscOdds *odds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscOdds, wsc_odds_free)

/* P(outcome), availability included. */
double wsc_outcome_chance(const WscModel *model, const WscOdds *odds, int situation, int outcome);
/* What a call costs whatever comes of it, with the price of its time. */
double wsc_call_price(const WscModel *model, const WscOdds *odds, int situation);
