/* What the scenario's conditions can tell about each variable.
 *
 * A latch is a variable that one service alone sets, and at most once: `stock_a: [unknown, yes,
 * no]` under `when: stock_a == unknown`. That test says no more than that the service is not used
 * up, so the solver keeps it with the service's calls. Latches that all other conditions read only
 * side by side, in the same `count`, `and` or `or`, can be swapped without changing any condition.
 * They form a tally, of which only the number of latches at each value matters. */
#pragma once

#include "model/model.h"

typedef struct {
    bool read;               /* by something that a plan depends on */
    int owner;               /* of a latch; else WSC_NONE */
    const WscExpr *own_test; /* the part of the owner's `when` that says it is unset, or NULL */
    int tally;               /* of a latch */
    int enough;              /* with so many of the tally at a value, more change no condition */
    bool has_company;        /* in its tally */
    uint64_t distinct; /* of a latch, 0 and the values that conditions tell from it; else all */
} WscVariableUse;

/* One for each variable. The caller frees them. */
WscVariableUse *wsc_variable_uses(const WscModel *model);

/* The parts of a condition that must all hold. It may be NULL. */
static inline int wsc_conjunct_count(const WscExpr *condition) {
    if (!condition)
        return 0;
    return condition->kind == WSC_EXPR_AND ? condition->operand_count : 1;
}

static inline const WscExpr *wsc_conjunct(const WscExpr *condition, int index) {
    return condition->kind == WSC_EXPR_AND ? condition->operands[index] : condition;
}

/* The service's latch whose own test this part of its `when` is, or NULL. */
const WscVariableUse *wsc_own_latch(const WscVariableUse *uses, int service,
                                    const WscExpr *conjunct);
