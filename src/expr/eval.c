#include "expr/eval.h"

#include "base/xml.h"
#include "expr/xpath.h"

#include <string.h>

void wsc_reply_view_clear(WscReplyView *reply) {
    wsc_value_clear(&reply->body);
    xmlFreeDoc(reply->document);
    reply->document = NULL;
    reply->json_tried = reply->xml_tried = false;
}

static WscValue borrowed(json_object *json) {
    return (WscValue){json != NULL, json_object_get(json)};
}

static WscValue parsed_json(const char *text, size_t length) {
    WscValue value = WSC_ABSENT;
    value.present = wsc_json_parse(text, length, &value.json, NULL);
    return value;
}

static WscValue reply_body(WscReplyView *reply) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (!reply->json_tried && reply->length) {
        size_t mark = sizeof byte_order_mark - 1;
        if (reply->length < mark || memcmp(reply->text, byte_order_mark, mark) != 0)
            mark = 0;
        reply->body = parsed_json(reply->text + mark, reply->length - mark);
    }
    reply->json_tried = true;
    return (WscValue){reply->body.present, json_object_get(reply->body.json)};
}

void *wsc_reply_view_document(WscReplyView *reply) {
    if (!reply->xml_tried && reply->length)
        reply->document = wsc_xml_parse(reply->text, reply->length, NULL);
    reply->xml_tried = true;
    return reply->document;
}

static WscValue reply_xpath(const WscExpr *expr, WscReplyView *reply) {
    void *document = reply ? wsc_reply_view_document(reply) : NULL;
    return document ? wsc_xpath_eval(expr, document) : WSC_ABSENT;
}

static WscValue eval_name(const char *name, const WscScope *scope) {
    WscReplyView *reply = scope->reply;
    if (strcmp(name, "input") == 0)
        return borrowed(scope->input);
    if (strcmp(name, "saved") == 0)
        return borrowed(scope->saved);
    if (strcmp(name, "env") == 0)
        return borrowed(scope->env);
    if (!reply)
        return WSC_ABSENT;
    if (strcmp(name, "body") == 0)
        return reply_body(reply);
    if (strcmp(name, "status") == 0)
        return wsc_value(json_object_new_int(reply->status));
    if (strcmp(name, "headers") == 0)
        return borrowed(reply->headers);
    if (strcmp(name, "text") != 0)
        return WSC_ABSENT;
    g_autofree char *text =
        g_utf8_make_valid(reply->length ? reply->text : "", (gssize)reply->length);
    return wsc_value(json_object_new_string(text));
}

static WscValue eval_member(const WscExpr *expr, const WscScope *scope) {
    if (g_strcmp0(wsc_expr_member_of(expr, "run"), "id") == 0)
        return scope->run_id ? wsc_value(json_object_new_string(scope->run_id)) : WSC_ABSENT;
    g_auto(WscValue) whole = wsc_expr_eval(expr->operands[0], scope);
    g_auto(WscValue) key =
        expr->kind == WSC_EXPR_INDEX ? wsc_expr_eval(expr->operands[1], scope) : WSC_ABSENT;
    if (wsc_expr_is_name(expr->operands[0], "headers")) {
        g_autofree char *name =
            g_ascii_strdown(expr->text ? expr->text : wsc_json_plain_text(key.json), -1);
        return wsc_value_member(whole.json, name);
    }
    return expr->kind == WSC_EXPR_FIELD ? wsc_value_member(whole.json, expr->text)
                                        : wsc_value_item(whole.json, key.json);
}

static WscValue eval_list(const WscExpr *expr, const WscScope *scope) {
    g_autoptr(json_object) list = json_object_new_array_ext(expr->operand_count + 1);
    for (int i = 0; i < expr->operand_count; i++) {
        WscValue item = wsc_expr_eval(expr->operands[i], scope);
        if (!item.present)
            return WSC_ABSENT;
        json_object_array_add(list, item.json);
    }
    return wsc_value(g_steal_pointer(&list));
}

static WscValue eval_count(const WscExpr *expr, const WscScope *scope) {
    int count = 0;
    for (int i = 0; i < expr->operand_count; i++)
        count += wsc_expr_holds(expr->operands[i], scope);
    return wsc_value(json_object_new_int(count));
}

static WscValue negated(json_object *value) {
    g_autoptr(json_object) zero = json_object_new_int(0);
    return wsc_value_arithmetic(WSC_EXPR_SUBTRACT, zero, value);
}

/* Operators and functions whose first operand is always evaluated. */
static WscValue eval_operation(const WscExpr *expr, const WscScope *scope) {
    g_auto(WscValue) first = wsc_expr_eval(expr->operands[0], scope);
    switch (expr->kind) {
    case WSC_EXPR_OTHERWISE:
        return first.json ? borrowed(first.json) : wsc_expr_eval(expr->operands[1], scope);
    case WSC_EXPR_NEGATE:
        return negated(first.json);
    case WSC_EXPR_LENGTH:
        return wsc_value_length(first.json);
    case WSC_EXPR_NUMBER:
        return wsc_value_number(first.json);
    case WSC_EXPR_JSON:
        if (!json_object_is_type(first.json, json_type_string))
            return WSC_ABSENT;
        return parsed_json(json_object_get_string(first.json),
                           json_object_get_string_len(first.json));
    default: {
        g_auto(WscValue) second = wsc_expr_eval(expr->operands[1], scope);
        return wsc_value_arithmetic(expr->kind, first.json, second.json);
    }
    }
}

WscValue wsc_expr_eval(const WscExpr *expr, const WscScope *scope) {
    switch (expr->kind) {
    case WSC_EXPR_LITERAL:
        return wsc_value(json_object_get(expr->value));
    case WSC_EXPR_LIST:
        return eval_list(expr, scope);
    case WSC_EXPR_NAME:
        return eval_name(expr->text, scope);
    case WSC_EXPR_FIELD:
    case WSC_EXPR_INDEX:
        return eval_member(expr, scope);
    case WSC_EXPR_VARIABLE:
        if (!scope->values)
            return WSC_ABSENT;
        return wsc_value(
            scope->variable_value(scope->owner, expr->variable, scope->values[expr->variable]));
    case WSC_EXPR_COUNT:
        return eval_count(expr, scope);
    case WSC_EXPR_XPATH:
        return reply_xpath(expr, scope->reply);
    case WSC_EXPR_NEGATE:
    case WSC_EXPR_ADD:
    case WSC_EXPR_SUBTRACT:
    case WSC_EXPR_MULTIPLY:
    case WSC_EXPR_DIVIDE:
    case WSC_EXPR_OTHERWISE:
    case WSC_EXPR_LENGTH:
    case WSC_EXPR_NUMBER:
    case WSC_EXPR_JSON:
        return eval_operation(expr, scope);
    default:
        return wsc_value(json_object_new_boolean(wsc_expr_holds(expr, scope)));
    }
}

static bool compares(WscExprKind kind, const WscExpr *left, const WscExpr *right,
                     const WscScope *scope) {
    g_auto(WscValue) a = wsc_expr_eval(left, scope);
    g_auto(WscValue) b = wsc_expr_eval(right, scope);
    int order = 0;
    if (!a.present || !b.present)
        return false;
    if (kind == WSC_EXPR_EQUAL)
        return wsc_value_equal(a.json, b.json);
    if (kind == WSC_EXPR_CONTAINS)
        return wsc_value_contains(a.json, b.json);
    if (!wsc_value_order(a.json, b.json, &order))
        return false;
    if (order == 0)
        return kind == WSC_EXPR_LESS_EQUAL || kind == WSC_EXPR_GREATER_EQUAL;
    return (order < 0) == (kind == WSC_EXPR_LESS || kind == WSC_EXPR_LESS_EQUAL);
}

static bool is_in(const WscExpr *part, const WscExpr *whole, const WscScope *scope) {
    if (whole->kind != WSC_EXPR_LIST)
        return compares(WSC_EXPR_CONTAINS, whole, part, scope);
    for (int i = 0; i < whole->operand_count; i++)
        if (compares(WSC_EXPR_EQUAL, part, whole->operands[i], scope))
            return true;
    return false;
}

static bool any_is(bool truth, const WscExpr *expr, const WscScope *scope) {
    for (int i = 0; i < expr->operand_count; i++)
        if (wsc_expr_holds(expr->operands[i], scope) == truth)
            return true;
    return false;
}

static bool value_passes(const WscExpr *expr, const WscScope *scope) {
    bool tests_operand = expr->kind == WSC_EXPR_EXISTS || expr->kind == WSC_EXPR_MATCHES;
    g_auto(WscValue) value = wsc_expr_eval(tests_operand ? expr->operands[0] : expr, scope);
    if (!value.json || expr->kind == WSC_EXPR_EXISTS)
        return value.json != NULL;
    if (expr->kind == WSC_EXPR_MATCHES) {
        g_autofree char *text = g_utf8_make_valid(wsc_json_plain_text(value.json), -1);
        return g_regex_match(expr->compiled, text, 0, NULL);
    }
    /* An empty element was still found. */
    bool found_element = expr->kind == WSC_EXPR_XPATH && !*wsc_json_plain_text(value.json);
    return found_element || wsc_value_holds(value.json);
}

bool wsc_expr_holds(const WscExpr *expr, const WscScope *scope) {
    switch (expr->kind) {
    case WSC_EXPR_IS:
        return scope->values && scope->values[expr->variable] == expr->index;
    case WSC_EXPR_NOT:
        return !wsc_expr_holds(expr->operands[0], scope);
    case WSC_EXPR_AND:
        return !any_is(false, expr, scope);
    case WSC_EXPR_OR:
        return any_is(true, expr, scope);
    case WSC_EXPR_UNEQUAL:
        return !compares(WSC_EXPR_EQUAL, expr->operands[0], expr->operands[1], scope);
    case WSC_EXPR_EQUAL:
    case WSC_EXPR_LESS:
    case WSC_EXPR_LESS_EQUAL:
    case WSC_EXPR_GREATER:
    case WSC_EXPR_GREATER_EQUAL:
    case WSC_EXPR_CONTAINS:
        return compares(expr->kind, expr->operands[0], expr->operands[1], scope);
    case WSC_EXPR_IN:
        return is_in(expr->operands[0], expr->operands[1], scope);
    default:
        return value_passes(expr, scope);
    }
}

bool wsc_expr_number(const WscExpr *expr, const WscScope *scope, double *number) {
    g_auto(WscValue) value = wsc_expr_eval(expr, scope);
    g_auto(WscValue) numeric = wsc_value_number(value.json);
    *number = json_object_get_double(numeric.json);
    return numeric.present;
}
