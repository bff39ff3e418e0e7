#include "export/prism_terms.h"

#include "model/condition.h"

enum { MAX_BYTES = 1 << 28, MAX_CHOICES = 1 << 16 };

void wsc_prism_name(const WscPrismWriter *writer, char prefix, int number, const char *name) {
    g_string_append_printf(writer->out, "%c%d_", prefix, number);
    for (; *name; name++)
        if (g_ascii_isalnum(*name) || *name == '_')
            g_string_append_c(writer->out, *name);
}

void wsc_prism_variable(const WscPrismWriter *writer, int variable) {
    wsc_prism_name(writer, 'v', variable, writer->model->scenario->variables[variable].name);
}

static const char *operator_of(WscExprKind kind) {
    static const char *const operators[WSC_EXPR_COUNT + 1] = {
        [WSC_EXPR_AND] = " & ",     [WSC_EXPR_OR] = " | ",
        [WSC_EXPR_EQUAL] = " = ",   [WSC_EXPR_UNEQUAL] = " != ",
        [WSC_EXPR_LESS] = " < ",    [WSC_EXPR_LESS_EQUAL] = " <= ",
        [WSC_EXPR_GREATER] = " > ", [WSC_EXPR_GREATER_EQUAL] = " >= ",
        [WSC_EXPR_ADD] = " + ",     [WSC_EXPR_SUBTRACT] = " - ",
        [WSC_EXPR_COUNT] = " + ",
    };
    return operators[kind];
}

static bool is_small_integer(const WscPrismWriter *writer, const WscExpr *expr, int *number) {
    if (wsc_condition_unknown(expr, writer->unknown) != WSC_NONE)
        return false;
    WscScope scope =
        wsc_scenario_scope(writer->model->scenario, writer->model->inputs, writer->unknown);
    g_auto(WscValue) value = wsc_expr_eval(expr, &scope);
    *number = json_object_get_int(value.json);
    return json_object_is_type(value.json, json_type_int) && *number > -(1 << 24) &&
           *number < 1 << 24;
}

/* Whether PRISM computes it just as we do. */
static bool is_sum(const WscPrismWriter *writer, const WscExpr *expr) {
    int number = 0;
    if (expr->kind == WSC_EXPR_ADD || expr->kind == WSC_EXPR_SUBTRACT)
        return is_sum(writer, expr->operands[0]) && is_sum(writer, expr->operands[1]);
    if (expr->kind == WSC_EXPR_VARIABLE)
        return !writer->model->scenario->variables[expr->variable].values;
    return expr->kind == WSC_EXPR_COUNT || is_small_integer(writer, expr, &number);
}

static void write_sum(WscPrismWriter *writer, const WscExpr *expr) {
    int number = 0;
    g_string_append_c(writer->out, '(');
    if (is_small_integer(writer, expr, &number)) {
        g_string_append_printf(writer->out, "%d", number);
    } else if (expr->kind == WSC_EXPR_VARIABLE) {
        wsc_prism_variable(writer, expr->variable);
        g_string_append_printf(writer->out, " + %d",
                               writer->model->scenario->variables[expr->variable].low);
    } else {
        for (int i = 0; i < expr->operand_count; i++) {
            g_string_append(writer->out, i ? operator_of(expr->kind) : "");
            if (expr->kind != WSC_EXPR_COUNT) {
                write_sum(writer, expr->operands[i]);
                continue;
            }
            g_string_append_c(writer->out, '(');
            wsc_prism_condition(writer, expr->operands[i]);
            g_string_append(writer->out, " ? 1 : 0)");
        }
    }
    g_string_append_c(writer->out, ')');
}

/* What PRISM lacks is spelt out, as a choice among the values of each variable that it reads. With
 * a set, the term is the value that it assigns. */
static void spell_out(WscPrismWriter *writer, const WscExpr *expr, const WscAssignment *set,
                      int *choices) {
    const WscModel *model = writer->model;
    int32_t *values = writer->unknown;
    int variable = wsc_condition_unknown(expr, values);
    if (variable == WSC_NONE && !set) {
        g_string_append(writer->out, wsc_condition_holds(model, expr, values) ? "true" : "false");
        return;
    }
    if (variable == WSC_NONE) {
        int value = wsc_assigned_value(model, set, values);
        if (value == WSC_UNKNOWN)
            wsc_prism_variable(writer, set->variable);
        else
            g_string_append_printf(writer->out, "%d", value);
        return;
    }
    int count = model->scenario->variables[variable].value_count;
    g_string_append_c(writer->out, '(');
    for (int value = 0; value < count && !writer->too_long; value++) {
        writer->too_long = ++*choices > MAX_CHOICES || writer->out->len > MAX_BYTES;
        if (value + 1 < count) {
            wsc_prism_variable(writer, variable);
            g_string_append_printf(writer->out, " = %d ? ", value);
        }
        values[variable] = value;
        spell_out(writer, expr, set, choices);
        g_string_append(writer->out, value + 1 < count ? " : " : ")");
    }
    values[variable] = WSC_UNKNOWN;
}

void wsc_prism_condition(WscPrismWriter *writer, const WscExpr *condition) {
    WscVerdict verdict = wsc_condition_verdict(writer->model, condition, writer->unknown);
    if (verdict != WSC_UNDECIDED) {
        g_string_append(writer->out, verdict == WSC_TRUE ? "true" : "false");
        return;
    }
    WscExprKind kind = condition->kind;
    bool compares = kind >= WSC_EXPR_EQUAL && kind <= WSC_EXPR_GREATER_EQUAL;
    g_string_append(writer->out, kind == WSC_EXPR_NOT ? "(!" : "(");
    if (kind == WSC_EXPR_IS) {
        wsc_prism_variable(writer, condition->variable);
        g_string_append_printf(writer->out, " = %d", condition->index);
    } else if (kind == WSC_EXPR_NOT || kind == WSC_EXPR_AND || kind == WSC_EXPR_OR) {
        for (int i = 0; i < condition->operand_count; i++) {
            g_string_append(writer->out, i ? operator_of(kind) : "");
            wsc_prism_condition(writer, condition->operands[i]);
        }
    } else if (compares && is_sum(writer, condition->operands[0]) &&
               is_sum(writer, condition->operands[1])) {
        write_sum(writer, condition->operands[0]);
        g_string_append(writer->out, operator_of(kind));
        write_sum(writer, condition->operands[1]);
    } else {
        spell_out(writer, condition, NULL, &(int){0});
    }
    g_string_append_c(writer->out, ')');
}

void wsc_prism_case(WscPrismWriter *writer, const WscAmount *table, const WscCase *chosen) {
    for (const WscCase *earlier = table->cases; earlier < chosen; earlier++) {
        g_string_append_c(writer->out, '!');
        wsc_prism_condition(writer, earlier->when);
        g_string_append(writer->out, " & ");
    }
    wsc_prism_condition(writer, chosen->when);
}

void wsc_prism_assigned_value(WscPrismWriter *writer, const WscAssignment *set) {
    const WscVariable *variable = &writer->model->scenario->variables[set->variable];
    if (!set->expr) {
        g_string_append_printf(writer->out, "%d", set->value);
    } else if (is_sum(writer, set->expr)) {
        g_string_append_printf(writer->out, "max(0, min(%d, ", variable->value_count - 1);
        write_sum(writer, set->expr);
        g_string_append_printf(writer->out, " - %d))", variable->low);
    } else {
        spell_out(writer, set->expr, set, &(int){0});
    }
}
