/* Conditions, amounts and assignments on a state, which may be known only in part. */
#pragma once

#include "model/model.h"

/* In place of a variable's value. */
enum { WSC_UNKNOWN = -1 };

/* A state of which nothing is known. The caller frees it. */
int32_t *wsc_unknown_values(const WscScenario *scenario);

typedef enum { WSC_FALSE, WSC_TRUE, WSC_UNDECIDED } WscVerdict;

/* A NULL condition holds. Undecided only if it reads a variable that is unknown. */
WscVerdict wsc_condition_verdict(const WscModel *model, const WscExpr *condition,
                                 const int32_t *values);

static inline bool wsc_condition_holds(const WscModel *model, const WscExpr *condition,
                                       const int32_t *values) {
    return wsc_condition_verdict(model, condition, values) == WSC_TRUE;
}

/* A variable that the expression reads and that is unknown, or WSC_NONE. */
int wsc_condition_unknown(const WscExpr *expr, const int32_t *values);

/* Whether some choice for the unknown variables makes the condition hold; also true where that is
 * too hard to tell. Values that stand for a doubt are tried only with with_doubts. values is
 * changed and restored. */
bool wsc_condition_can_hold(const WscModel *model, const WscExpr *condition, int32_t *values,
                            bool with_doubts);

/* Calls visit for each mention of a variable. The expression may be NULL. */
typedef void WscVariableVisitor(int variable, void *data);
void wsc_expr_variables(const WscExpr *expr, WscVariableVisitor *visit, void *data);
void wsc_amount_variables(const WscAmount *amount, WscVariableVisitor *visit, void *data);

/* Calls visit for each amount that gives a figure of the service. */
typedef void WscAmountVisitor(const WscAmount *amount, void *data);
void wsc_service_amounts(const WscService *service, WscAmountVisitor *visit, void *data);

/* The first case that is not known to fail, or NULL. */
const WscCase *wsc_amount_case(const WscModel *model, const WscAmount *amount,
                               const int32_t *values);
/* NAN if it is no number for these inputs. */
double wsc_case_number(const WscModel *model, const WscCase *chosen);

/* The number of the value that an assignment without a distribution gives. */
int wsc_assigned_value(const WscModel *model, const WscAssignment *set, const int32_t *values);
