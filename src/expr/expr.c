/* Questions about a parsed tree. */
#include "expr/expr.h"

#include "expr/lexer.h"

#include <string.h>

bool wsc_expr_is_name(const WscExpr *expr, const char *name) {
    return expr->kind == WSC_EXPR_NAME && strcmp(expr->text, name) == 0;
}

const char *wsc_expr_member_of(const WscExpr *expr, const char *root) {
    bool is_field = expr->kind == WSC_EXPR_FIELD;
    if ((!is_field && expr->kind != WSC_EXPR_INDEX) || !wsc_expr_is_name(expr->operands[0], root))
        return NULL;
    if (is_field)
        return expr->text;
    const WscExpr *key = expr->operands[1];
    return json_object_is_type(key->value, json_type_string) ? key->text : NULL;
}

void wsc_expr_walk(const WscExpr *expr, WscExprVisitor *visit, void *data) {
    if (expr && visit(expr, data))
        for (int i = 0; i < expr->operand_count; i++)
            wsc_expr_walk(expr->operands[i], visit, data);
}

bool wsc_expr_reads(const WscExpr *expr, const char *name) {
    if (!expr)
        return false;
    for (int i = 0; i < expr->operand_count; i++)
        if (wsc_expr_reads(expr->operands[i], name))
            return true;
    return wsc_expr_is_name(expr, name);
}

bool wsc_is_identifier(const char *text) {
    return *text && !g_ascii_isdigit(*text) && !*wsc_skip_word(text);
}

bool wsc_is_keyword(const char *text) {
    static const char *const keywords[] = {"and", "or", "not", "in", "true", "false", "null", NULL};
    return g_strv_contains(keywords, text);
}
