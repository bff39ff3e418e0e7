#include "run/mock/draft.h"

#include "run/call/uses.h"
#include "run/mock/sample.h"

#include <string.h>

enum { LONGEST_LIST = 1000, LONGEST_TEXT = 100000 };

static char *write_body(const WscDraft *draft, bool *is_fault) {
    if (draft->soap || json_object_object_length(draft->wishes))
        return wsc_sample_xml(draft->wishes, draft->text, draft->soap, is_fault);
    if (!draft->body.present)
        return g_strdup(draft->text ? draft->text : "{}");
    g_autoptr(json_object) body = NULL;
    json_object_deep_copy(draft->body.json, &body, NULL);
    if (draft->text && json_object_is_type(body, json_type_object))
        json_object_object_add(body, "note", json_object_new_string(draft->text));
    return g_strdup(wsc_json_text(body));
}

static void write_reply(WscDraft *draft) {
    bool is_fault = false;
    wsc_reply_view_clear(&draft->view);
    g_free(draft->written);
    draft->written = write_body(draft, &is_fault);
    int status = draft->status ? draft->status : is_fault ? 500 : 200;
    draft->view =
        (WscReplyView){.status = status,
                       .headers = draft->headers,
                       .text = draft->written,
                       .length = status == 204 || status == 304 ? 0 : strlen(draft->written)};
}

void wsc_draft_init(WscDraft *draft, const WscScope *scope, bool soap, WscRandom *random) {
    *draft = (WscDraft){.scope = *scope,
                        .soap = soap,
                        .random = random,
                        .headers = json_object_new_object(),
                        .wishes = json_object_new_object()};
    draft->scope.reply = &draft->view;
    write_reply(draft);
}

void wsc_draft_clear(WscDraft *draft) {
    wsc_reply_view_clear(&draft->view);
    wsc_value_clear(&draft->body);
    json_object_put(draft->headers);
    json_object_put(draft->wishes);
    g_free(draft->text);
    g_free(draft->written);
}

int wsc_draft_choose(WscDraft *draft, int count) {
    return draft->random ? (int)wsc_random_below(draft->random, count) : 0;
}

WscValue wsc_draft_value(const WscDraft *draft, const WscExpr *expr) {
    if (wsc_expr_is_name(expr, "text"))
        return draft->text ? wsc_value(json_object_new_string(draft->text)) : WSC_ABSENT;
    if (wsc_expr_is_name(expr, "body"))
        return (WscValue){draft->body.present, json_object_get(draft->body.json)};
    return wsc_expr_eval(expr, &draft->scope);
}

static void set_member(json_object *object, const char *name, WscValue value) {
    if (value.present)
        json_object_object_add(object, name, json_object_get(value.json));
    else
        json_object_object_del(object, name);
}

static void assign_name(WscDraft *draft, const char *name, WscValue value) {
    if (strcmp(name, "status") == 0) {
        draft->status = value.json ? CLAMP(json_object_get_int(value.json), 200, 599) : 0;
    } else if (strcmp(name, "text") == 0) {
        g_free(draft->text);
        draft->text = g_strdup(value.json ? wsc_json_plain_text(value.json) : "");
    } else if (strcmp(name, "body") == 0) {
        wsc_value_clear(&draft->body);
        draft->body = (WscValue){value.present, json_object_get(value.json)};
    }
}

/* A copy of the expression's value if that is of the type, or else an empty one. */
static json_object *container_in(const WscDraft *draft, const WscExpr *expr, json_type type) {
    g_auto(WscValue) old = wsc_draft_value(draft, expr);
    json_object *copy = NULL;
    if (json_object_is_type(old.json, type) && json_object_deep_copy(old.json, &copy, NULL) == 0)
        return copy;
    return type == json_type_array ? json_object_new_array() : json_object_new_object();
}

static void add_members(json_object *object, json_object *more) {
    json_object_iter member;
    if (json_object_is_type(more, json_type_object)) {
        json_object_object_foreachC(more, member) {
            set_member(object, member.key, wsc_value(member.val));
        }
    }
}

void wsc_draft_merge(WscDraft *draft, int status, json_object *headers, const char *body) {
    draft->status = status == 200 ? draft->status : status;
    add_members(draft->headers, headers);
    g_autoptr(json_object) members = NULL;
    if (body && wsc_json_parse(body, strlen(body), &members, NULL)) {
        draft->body = draft->body.present ? draft->body : wsc_value(json_object_new_object());
        add_members(draft->body.json, members);
    }
    write_reply(draft);
}

static void resize(json_object *list, size_t length) {
    size_t old = json_object_array_length(list);
    if (old > length)
        json_object_array_del_idx(list, length, old - length);
    for (; old < MIN(length, LONGEST_LIST); old++)
        json_object_array_add(list, json_object_new_object());
}

static void assign_member(WscDraft *draft, const WscExpr *expr, WscValue value) {
    const WscExpr *whole = expr->operands[0];
    g_auto(WscValue) key = expr->kind == WSC_EXPR_FIELD
                               ? wsc_value(json_object_new_string(expr->text))
                               : wsc_draft_value(draft, expr->operands[1]);
    if (wsc_expr_is_name(whole, "headers")) {
        g_autofree char *name = g_ascii_strdown(wsc_json_plain_text(key.json), -1);
        g_auto(WscValue) text =
            value.json ? wsc_value(json_object_new_string(wsc_json_plain_text(value.json)))
                       : WSC_ABSENT;
        set_member(draft->headers, name, text);
        return;
    }
    bool is_item = json_object_is_type(key.json, json_type_int);
    json_object *container =
        container_in(draft, whole, is_item ? json_type_array : json_type_object);
    if (is_item) {
        int index = CLAMP(json_object_get_int(key.json), -LONGEST_LIST, LONGEST_LIST - 1);
        int length = MAX((int)json_object_array_length(container), index < 0 ? -index : index + 1);
        index += index < 0 ? length : 0;
        resize(container, value.present ? length : index);
        if (value.present)
            json_object_array_put_idx(container, index, json_object_get(value.json));
    } else {
        set_member(container, wsc_json_plain_text(key.json), value);
    }
    wsc_draft_assign(draft, whole, wsc_value(container));
}

static bool is_always_text(const WscExpr *expr) {
    return expr->kind == WSC_EXPR_XPATH || wsc_expr_is_name(expr, "text") ||
           wsc_expr_member_of(expr, "headers");
}

static void assign_length(WscDraft *draft, const WscExpr *whole, int length) {
    g_auto(WscValue) old = wsc_draft_value(draft, whole);
    if (is_always_text(whole) || json_object_is_type(old.json, json_type_string) ||
        wsc_draft_choose(draft, 3) == 2) {
        g_autofree char *padding = g_strnfill(MIN(length, LONGEST_TEXT), 'x');
        g_autofree char *padded =
            g_strconcat(old.json ? wsc_json_plain_text(old.json) : "", padding, NULL);
        g_autofree char *text = g_utf8_substring(padded, 0, (glong)strlen(padding));
        wsc_draft_assign(draft, whole, wsc_value(json_object_new_string(text)));
        return;
    }
    json_object *list = container_in(draft, whole, json_type_array);
    resize(list, length);
    wsc_draft_assign(draft, whole, wsc_value(list));
}

/* Solves for one operand, with the other as it is. */
static void assign_arithmetic(WscDraft *draft, const WscExpr *expr, json_object *result) {
    static const WscExprKind inverse[] = {[WSC_EXPR_ADD] = WSC_EXPR_SUBTRACT,
                                          [WSC_EXPR_SUBTRACT] = WSC_EXPR_ADD,
                                          [WSC_EXPR_MULTIPLY] = WSC_EXPR_DIVIDE,
                                          [WSC_EXPR_DIVIDE] = WSC_EXPR_MULTIPLY};
    int side = wsc_expr_reads_reply(expr->operands[0]) ? 0 : 1;
    wsc_draft_supply(draft, expr->operands[1 - side], NULL);
    g_auto(WscValue) other = wsc_draft_value(draft, expr->operands[1 - side]);
    bool is_subtrahend =
        side == 1 && (expr->kind == WSC_EXPR_SUBTRACT || expr->kind == WSC_EXPR_DIVIDE);
    wsc_draft_assign(draft, expr->operands[side],
                     is_subtrahend ? wsc_value_arithmetic(expr->kind, other.json, result)
                                   : wsc_value_arithmetic(inverse[expr->kind], result, other.json));
}

static void assign_count(WscDraft *draft, const WscExpr *expr, int count) {
    int first = wsc_draft_choose(draft, expr->operand_count);
    for (int i = 0; i < expr->operand_count; i++)
        wsc_draft_make(draft, expr->operands[(first + i) % expr->operand_count], i < count);
}

static void assign_through(WscDraft *draft, const WscExpr *expr, WscValue value) {
    const WscExpr *first = expr->operands[0];
    switch (expr->kind) {
    case WSC_EXPR_FIELD:
    case WSC_EXPR_INDEX:
        assign_member(draft, expr, value);
        break;
    case WSC_EXPR_XPATH:
        set_member(draft->wishes, first->text, value);
        break;
    case WSC_EXPR_JSON:
        if (wsc_expr_is_name(first, "text"))
            assign_name(draft, "body", value);
        else
            wsc_draft_assign(
                draft, first,
                wsc_value(json_object_new_string(value.present ? wsc_json_text(value.json) : "")));
        break;
    case WSC_EXPR_NUMBER:
    case WSC_EXPR_OTHERWISE:
        wsc_draft_assign(
            draft, wsc_expr_reads_reply(first) ? first : expr->operands[expr->operand_count - 1],
            (WscValue){value.present, json_object_get(value.json)});
        break;
    case WSC_EXPR_LENGTH:
        assign_length(draft, first, MAX(json_object_get_int(value.json), 0));
        break;
    case WSC_EXPR_NEGATE:
        wsc_draft_assign(draft, first, wsc_value_computed(-json_object_get_double(value.json)));
        break;
    case WSC_EXPR_ADD:
    case WSC_EXPR_SUBTRACT:
    case WSC_EXPR_MULTIPLY:
    case WSC_EXPR_DIVIDE:
        assign_arithmetic(draft, expr, value.json);
        break;
    case WSC_EXPR_COUNT:
        assign_count(draft, expr, json_object_get_int(value.json));
        break;
    case WSC_EXPR_LIST:
        break;
    default:
        wsc_draft_make(draft, expr, wsc_value_holds(value.json));
    }
}

void wsc_draft_assign(WscDraft *draft, const WscExpr *expr, WscValue value) {
    if (expr->kind == WSC_EXPR_NAME)
        assign_name(draft, expr->text, value);
    else if (wsc_expr_reads_reply(expr))
        assign_through(draft, expr, value);
    wsc_value_clear(&value);
    write_reply(draft);
}

void wsc_draft_supply(WscDraft *draft, const WscExpr *expr, const char *text) {
    g_auto(WscValue) value = wsc_expr_eval(expr, &draft->scope);
    if (value.json || !wsc_expr_reads_reply(expr))
        return;
    switch (expr->kind) {
    case WSC_EXPR_ADD:
    case WSC_EXPR_LIST:
        for (int i = 0; i < expr->operand_count; i++) {
            bool joins_text = expr->kind == WSC_EXPR_LIST ||
                              json_object_is_type(expr->operands[1 - i]->value, json_type_string);
            wsc_draft_supply(draft, expr->operands[i], joins_text ? text : NULL);
        }
        break;
    case WSC_EXPR_SUBTRACT:
    case WSC_EXPR_MULTIPLY:
    case WSC_EXPR_DIVIDE:
    case WSC_EXPR_NEGATE:
    case WSC_EXPR_NUMBER:
        for (int i = 0; i < expr->operand_count; i++)
            wsc_draft_supply(draft, expr->operands[i], NULL);
        break;
    default:
        wsc_draft_assign(draft, expr,
                         wsc_value(text && expr->kind != WSC_EXPR_LENGTH
                                       ? json_object_new_string(text)
                                       : json_object_new_int(1)));
    }
}
