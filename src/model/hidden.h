/* The structure of a model's hidden state. Variables that one service reads or sets form a
 * factor, as do those that give_up reads. Factors stay independent, whatever a run observes. */
#pragma once

#include "model/condition.h"

enum {
    WSC_MAX_HIDDEN_STATES = 1 << 14,
    WSC_MAX_HIDDEN_CHANGES = 1 << 22, /* pairs of states that one outcome's sets may join */
};

/* A state of a factor numbers a joint value of its variables; the first varies fastest. */
typedef struct {
    int variable_count;
    const int *variables;
    int size;
    int offset; /* of its states, in a table of those of all factors */
} WscFactor;

/* Factor 0 has no variables and one state. It serves what touches nothing hidden. */
typedef struct WscHidden {
    WscArena *arena;
    int factor_count;
    const WscFactor *factors;
    const int *variable_factor, *service_factor;
    int give_up_factor;
    int table_size;
    const double *prior;
} WscHidden;

/* Checks priors, distributions and limits. The model must be whole but for this part. NULL after
 * errors. */
WscHidden *wsc_hidden_new(const WscModel *model, WscDiags *diags);
void wsc_hidden_free(WscHidden *hidden);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscHidden, wsc_hidden_free)

/* Writes the values of the factor's variables. */
void wsc_factor_decode(const WscModel *model, const WscFactor *factor, int state, int32_t *values);

/* Calls visit for each variable that the service's amounts, sets or learn_by mention. */
void wsc_service_variables(const WscScenario *scenario, const WscService *service,
                           WscVariableVisitor *visit, void *data);

/* The chance of each value of a variable, from amounts such as its prior. The caller frees it. */
double *wsc_distribution(const WscModel *model, int variable, const WscAmount *amounts,
                         const int32_t *values);
