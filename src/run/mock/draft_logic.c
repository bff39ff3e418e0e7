/* Making conditions hold or fail in a draft. Where there are several ways, the draft chooses. */
#include "run/call/uses.h"
#include "run/mock/draft.h"
#include "run/mock/sample.h"

#include <math.h>
#include <string.h>

static WscValue text_value(const char *text) {
    return wsc_value(json_object_new_string(text));
}

static WscValue something_else(WscDraft *draft, const WscExpr *expr, json_object *value) {
    static const int statuses[] = {200, 404, 201, 202, 400, 402, 409, 500, 503, 302};
    if (wsc_expr_is_name(expr, "status")) {
        int choice = draft->random ? wsc_draft_choose(draft, G_N_ELEMENTS(statuses))
                                   : draft->view.status == 200;
        return wsc_value_computed(statuses[choice]);
    }
    if (json_object_is_type(value, json_type_boolean))
        return wsc_value(json_object_new_boolean(!json_object_get_boolean(value)));
    if (wsc_json_is_number(value))
        return wsc_value_computed(json_object_get_double(value) + 1 + wsc_draft_choose(draft, 5));
    return wsc_draft_choose(draft, 4) == 3 ? WSC_ABSENT : text_value("other");
}

/* The operand that is to change. The other is given a value, which *other is set to. */
static int free_side(WscDraft *draft, const WscExpr *expr, const char *text, WscValue *other) {
    bool both = wsc_expr_reads_reply(expr->operands[0]) && wsc_expr_reads_reply(expr->operands[1]);
    int side = both ? wsc_draft_choose(draft, 2) : !wsc_expr_reads_reply(expr->operands[0]);
    wsc_draft_supply(draft, expr->operands[1 - side], text);
    *other = wsc_expr_eval(expr->operands[1 - side], &draft->scope);
    return side;
}

static bool is_plain_path(const WscExpr *expr) {
    const char *path = expr->kind == WSC_EXPR_XPATH ? expr->operands[0]->text : "";
    return *path == '/' && !strpbrk(strrchr(path, ']') ? strrchr(path, ']') : path, "=<>");
}

static void make_equal(WscDraft *draft, const WscExpr *expr, bool truth) {
    g_auto(WscValue) other = WSC_ABSENT;
    const WscExpr *free = expr->operands[free_side(draft, expr, NULL, &other)];
    WscValue value = truth ? (WscValue){other.present, json_object_get(other.json)}
                           : something_else(draft, free, other.json);
    /* To a wish, a boolean is the truth of its XPath; a plain path is to hold the word instead. */
    if (is_plain_path(free) && json_object_is_type(value.json, json_type_boolean)) {
        WscValue word = text_value(wsc_json_text(value.json));
        wsc_value_clear(&value);
        value = word;
    }
    wsc_draft_assign(draft, free, value);
}

static void make_ordered(WscDraft *draft, const WscExpr *expr, bool truth) {
    static const double steps[] = {1, 0.5, 0.1, 0.01, 0.001, 1e-6, 2};
    g_auto(WscValue) other = WSC_ABSENT;
    int side = free_side(draft, expr, NULL, &other);
    bool is_less = expr->kind == WSC_EXPR_LESS || expr->kind == WSC_EXPR_LESS_EQUAL;
    bool rises = (is_less == (side == 1)) == truth;
    bool may_equal =
        (expr->kind == WSC_EXPR_LESS_EQUAL || expr->kind == WSC_EXPR_GREATER_EQUAL) == truth;
    g_auto(WscValue) bound = wsc_value_number(other.json);
    WscValue value = WSC_ABSENT;
    if (may_equal && wsc_draft_choose(draft, 3) < 2) {
        value = (WscValue){other.present, json_object_get(other.json)};
    } else if (bound.present) {
        double number = json_object_get_double(bound.json);
        double step = !draft->random && number != floor(number)
                          ? 0.01
                          : steps[wsc_draft_choose(draft, G_N_ELEMENTS(steps))];
        value = wsc_value_computed(round((number + (rises ? step : -step)) * 1e9) / 1e9);
    } else if (other.json) {
        g_autofree char *later = g_strconcat(wsc_json_plain_text(other.json), "z", NULL);
        value = text_value(rises ? later : "");
    }
    wsc_draft_assign(draft, expr->operands[side], value);
}

/* Mostly keeps the text that is there, since other conditions may need it. */
static void add_text(WscDraft *draft, const WscExpr *whole, const char *text) {
    g_auto(WscValue) old = wsc_draft_value(draft, whole);
    int way = json_object_is_type(old.json, json_type_string) ? wsc_draft_choose(draft, 3) : 2;
    const char *kept = way == 2 ? NULL : json_object_get_string(old.json);
    g_autofree char *joined =
        way == 0 ? g_strjoin(" ", kept, text, NULL) : g_strjoin(" ", text, kept, NULL);
    wsc_draft_assign(draft, whole, text_value(joined));
}

static void make_contain(WscDraft *draft, const WscExpr *whole, const WscExpr *part, bool truth) {
    if (whole->kind == WSC_EXPR_LIST) {
        for (int i = 0, first = wsc_draft_choose(draft, MAX(whole->operand_count, 1));
             i < (truth ? MIN(whole->operand_count, 1) : whole->operand_count); i++) {
            WscExpr *operands[] = {(WscExpr *)part,
                                   whole->operands[(first + i) % whole->operand_count]};
            wsc_draft_make(
                draft, &(WscExpr){.kind = WSC_EXPR_EQUAL, .operand_count = 2, .operands = operands},
                truth);
        }
        return;
    }
    g_auto(WscValue) old = wsc_draft_value(draft, whole);
    bool is_list = json_object_is_type(old.json, json_type_array);
    if (!wsc_expr_reads_reply(whole)) {
        json_object *member = is_list ? json_object_array_get_idx(old.json, 0) : old.json;
        wsc_draft_assign(draft, part,
                         truth ? wsc_value(json_object_get(member)) : text_value("other"));
        return;
    }
    wsc_draft_supply(draft, part, "part");
    g_auto(WscValue) piece = wsc_expr_eval(part, &draft->scope);
    if (!truth) {
        wsc_draft_assign(draft, whole, text_value(wsc_draft_choose(draft, 2) ? "" : "other"));
    } else if (is_list) {
        json_object *longer = NULL;
        json_object_deep_copy(old.json, &longer, NULL);
        json_object_array_add(longer, json_object_get(piece.json));
        wsc_draft_assign(draft, whole, wsc_value(longer));
    } else {
        add_text(draft, whole, wsc_json_plain_text(piece.json));
    }
}

static void make_match(WscDraft *draft, const WscExpr *expr, bool truth) {
    static const char *const misfits[] = {"other", "", "0", "?"};
    g_autofree char *sample =
        truth ? wsc_sample_text(expr->operands[1]->text, draft->random) : NULL;
    if (sample)
        add_text(draft, expr->operands[0], sample);
    else
        wsc_draft_assign(draft, expr->operands[0],
                         text_value(misfits[wsc_draft_choose(draft, G_N_ELEMENTS(misfits))]));
}

static void make_each_or_one(WscDraft *draft, const WscExpr *expr, bool truth) {
    bool needs_each = (expr->kind == WSC_EXPR_AND) == truth;
    int first = needs_each ? 0 : wsc_draft_choose(draft, expr->operand_count);
    for (int i = first; i < (needs_each ? expr->operand_count : first + 1); i++)
        wsc_draft_make(draft, expr->operands[i], truth);
}

void wsc_draft_make(WscDraft *draft, const WscExpr *condition, bool truth) {
    if (!wsc_expr_reads_reply(condition) || wsc_expr_holds(condition, &draft->scope) == truth)
        return;
    WscExpr *const *operands = condition->operands;
    switch (condition->kind) {
    case WSC_EXPR_NOT:
        wsc_draft_make(draft, operands[0], !truth);
        break;
    case WSC_EXPR_AND:
    case WSC_EXPR_OR:
        make_each_or_one(draft, condition, truth);
        break;
    case WSC_EXPR_EQUAL:
    case WSC_EXPR_UNEQUAL:
        make_equal(draft, condition, truth == (condition->kind == WSC_EXPR_EQUAL));
        break;
    case WSC_EXPR_LESS:
    case WSC_EXPR_LESS_EQUAL:
    case WSC_EXPR_GREATER:
    case WSC_EXPR_GREATER_EQUAL:
        make_ordered(draft, condition, truth);
        break;
    case WSC_EXPR_IN:
        make_contain(draft, operands[1], operands[0], truth);
        break;
    case WSC_EXPR_CONTAINS:
        make_contain(draft, operands[0], operands[1], truth);
        break;
    case WSC_EXPR_MATCHES:
        make_match(draft, condition, truth);
        break;
    case WSC_EXPR_EXISTS:
        if (truth)
            wsc_draft_supply(draft, operands[0], wsc_draft_choose(draft, 2) ? NULL : "mock");
        else
            wsc_draft_assign(draft, operands[0], WSC_ABSENT);
        break;
    default: {
        bool is_number = condition->kind >= WSC_EXPR_NEGATE && condition->kind <= WSC_EXPR_NUMBER &&
                         condition->kind != WSC_EXPR_OTHERWISE;
        wsc_draft_assign(draft, condition,
                         is_number ? wsc_value_computed(truth)
                                   : wsc_value(json_object_new_boolean(truth)));
    }
    }
}
