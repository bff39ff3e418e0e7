#include "model/condition.h"

#include <math.h>

enum { MAX_GUESSES = 1 << 16 };

/* What a whole number can still be. */
typedef struct {
    double least, most;
} Span;

int32_t *wsc_unknown_values(const WscScenario *scenario) {
    int32_t *values = g_new(int32_t, scenario->variable_count + 1);
    for (int v = 0; v <= scenario->variable_count; v++)
        values[v] = WSC_UNKNOWN;
    return values;
}

static WscVerdict verdict_of(bool surely, bool possibly) {
    if (surely)
        return WSC_TRUE;
    return possibly ? WSC_UNDECIDED : WSC_FALSE;
}

static WscVerdict negation(WscVerdict verdict) {
    return verdict_of(verdict == WSC_FALSE, verdict != WSC_TRUE);
}

/* Sums of counts, ranges and small integers are exact as doubles, and need no interpreter. False
 * for anything else. */
static bool span_of(const WscModel *model, const WscExpr *expr, const int32_t *values, Span *span) {
    Span left = {0, 0}, right = {0, 0};
    switch (expr->kind) {
    case WSC_EXPR_LITERAL:
        if (!json_object_is_type(expr->value, json_type_int))
            return false;
        span->least = span->most = json_object_get_double(expr->value);
        return fabs(span->most) <= G_MAXINT;
    case WSC_EXPR_VARIABLE: {
        const WscVariable *variable = &model->scenario->variables[expr->variable];
        int value = values[expr->variable];
        span->least = (double)variable->low + MAX(value, 0);
        span->most = (double)variable->low + (value < 0 ? variable->value_count - 1 : value);
        return !variable->values;
    }
    case WSC_EXPR_COUNT:
        for (int i = 0; i < expr->operand_count; i++) {
            WscVerdict verdict = wsc_condition_verdict(model, expr->operands[i], values);
            left.least += verdict == WSC_TRUE;
            left.most += verdict != WSC_FALSE;
        }
        *span = left;
        return true;
    case WSC_EXPR_ADD:
    case WSC_EXPR_SUBTRACT:
        if (!span_of(model, expr->operands[0], values, &left) ||
            !span_of(model, expr->operands[1], values, &right))
            return false;
        *span = expr->kind == WSC_EXPR_ADD
                    ? (Span){left.least + right.least, left.most + right.most}
                    : (Span){left.least - right.most, left.most - right.least};
        return true;
    default:
        return false;
    }
}

static WscVerdict compared(WscExprKind kind, Span a, Span b) {
    switch (kind) {
    case WSC_EXPR_LESS:
        return verdict_of(a.most < b.least, a.least < b.most);
    case WSC_EXPR_GREATER:
        return compared(WSC_EXPR_LESS, b, a);
    case WSC_EXPR_LESS_EQUAL:
        return negation(compared(WSC_EXPR_LESS, b, a));
    case WSC_EXPR_GREATER_EQUAL:
        return negation(compared(WSC_EXPR_LESS, a, b));
    case WSC_EXPR_UNEQUAL:
        return negation(compared(WSC_EXPR_EQUAL, a, b));
    default:
        return verdict_of(a.most <= b.least && b.most <= a.least,
                          a.least <= b.most && b.least <= a.most);
    }
}

/* `and` is decided by a false operand, `or` by a true one. */
static WscVerdict junction(const WscModel *model, const WscExpr *expr, const int32_t *values,
                           WscVerdict deciding) {
    WscVerdict result = negation(deciding);
    for (int i = 0; i < expr->operand_count; i++) {
        WscVerdict verdict = wsc_condition_verdict(model, expr->operands[i], values);
        if (verdict == deciding)
            return deciding;
        if (verdict == WSC_UNDECIDED)
            result = WSC_UNDECIDED;
    }
    return result;
}

WscVerdict wsc_condition_verdict(const WscModel *model, const WscExpr *condition,
                                 const int32_t *values) {
    if (!condition)
        return WSC_TRUE;
    Span left, right;
    switch (condition->kind) {
    case WSC_EXPR_IS:
        return verdict_of(values[condition->variable] == condition->index,
                          values[condition->variable] == WSC_UNKNOWN);
    case WSC_EXPR_NOT:
        return negation(wsc_condition_verdict(model, condition->operands[0], values));
    case WSC_EXPR_AND:
        return junction(model, condition, values, WSC_FALSE);
    case WSC_EXPR_OR:
        return junction(model, condition, values, WSC_TRUE);
    case WSC_EXPR_EQUAL:
    case WSC_EXPR_UNEQUAL:
    case WSC_EXPR_LESS:
    case WSC_EXPR_LESS_EQUAL:
    case WSC_EXPR_GREATER:
    case WSC_EXPR_GREATER_EQUAL:
        if (span_of(model, condition->operands[0], values, &left) &&
            span_of(model, condition->operands[1], values, &right))
            return compared(condition->kind, left, right);
        break;
    default:
        break;
    }
    if (wsc_condition_unknown(condition, values) != WSC_NONE)
        return WSC_UNDECIDED;
    WscScope scope = wsc_scenario_scope(model->scenario, model->inputs, values);
    return wsc_expr_holds(condition, &scope) ? WSC_TRUE : WSC_FALSE;
}

static bool names_variable(const WscExpr *expr) {
    return expr->kind == WSC_EXPR_IS || expr->kind == WSC_EXPR_VARIABLE;
}

int wsc_condition_unknown(const WscExpr *expr, const int32_t *values) {
    if (names_variable(expr))
        return values[expr->variable] == WSC_UNKNOWN ? expr->variable : WSC_NONE;
    int variable = WSC_NONE;
    for (int i = 0; i < expr->operand_count && variable == WSC_NONE; i++)
        variable = wsc_condition_unknown(expr->operands[i], values);
    return variable;
}

static bool guess(const WscModel *model, const WscExpr *condition, int32_t *values,
                  bool with_doubts, int *guesses) {
    WscVerdict verdict = wsc_condition_verdict(model, condition, values);
    if (verdict != WSC_UNDECIDED || ++*guesses > MAX_GUESSES)
        return verdict != WSC_FALSE;
    int variable = wsc_condition_unknown(condition, values);
    bool found = false;
    for (int value = 0; !found && value < model->scenario->variables[variable].value_count;
         value++) {
        values[variable] = value;
        if (with_doubts || !wsc_model_is_doubt(model, variable, value))
            found = guess(model, condition, values, with_doubts, guesses);
    }
    values[variable] = WSC_UNKNOWN;
    return found;
}

bool wsc_condition_can_hold(const WscModel *model, const WscExpr *condition, int32_t *values,
                            bool with_doubts) {
    int guesses = 0;
    return guess(model, condition, values, with_doubts, &guesses);
}

void wsc_expr_variables(const WscExpr *expr, WscVariableVisitor *visit, void *data) {
    if (!expr)
        return;
    if (names_variable(expr))
        visit(expr->variable, data);
    for (int i = 0; i < expr->operand_count; i++)
        wsc_expr_variables(expr->operands[i], visit, data);
}

void wsc_amount_variables(const WscAmount *amount, WscVariableVisitor *visit, void *data) {
    for (int i = 0; i < amount->case_count; i++)
        wsc_expr_variables(amount->cases[i].when, visit, data);
}

void wsc_service_amounts(const WscService *service, WscAmountVisitor *visit, void *data) {
    visit(&service->cost, data);
    visit(&service->availability, data);
    for (int g = 0; g < service->group_count; g++) {
        for (int a = 0; a < service->groups[g].answer_count; a++) {
            visit(&service->groups[g].answers[a].p, data);
            visit(&service->groups[g].answers[a].cost, data);
        }
    }
    for (int o = service->declared_count; o < service->outcome_count; o++)
        if (service->outcomes[o].answer_count)
            visit(&service->outcomes[o].answers[0]->cost, data);
}

const WscCase *wsc_amount_case(const WscModel *model, const WscAmount *amount,
                               const int32_t *values) {
    for (int i = 0; i < amount->case_count; i++)
        if (wsc_condition_verdict(model, amount->cases[i].when, values) != WSC_FALSE)
            return &amount->cases[i];
    return NULL;
}

double wsc_case_number(const WscModel *model, const WscCase *chosen) {
    if (!chosen->value)
        return chosen->number;
    WscScope scope = wsc_scenario_scope(model->scenario, model->inputs, NULL);
    double number = 0;
    return wsc_expr_number(chosen->value, &scope, &number) ? number : NAN;
}

int wsc_assigned_value(const WscModel *model, const WscAssignment *set, const int32_t *values) {
    if (!set->expr)
        return set->value;
    const WscVariable *variable = &model->scenario->variables[set->variable];
    Span span = {0, 0};
    if (!span_of(model, set->expr, values, &span)) {
        WscScope scope = wsc_scenario_scope(model->scenario, model->inputs, values);
        if (!wsc_expr_number(set->expr, &scope, &span.least))
            return values[set->variable];
    }
    return (int)CLAMP(round(span.least) - variable->low, 0, variable->value_count - 1);
}
