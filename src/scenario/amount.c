/* Amounts: a number, a percentage, an expression over inputs, or a table of cases. */
#include "scenario/loader.h"

#include "base/text.h"

static void check_bounds(WscLoader *loader, const WscTree *node, WscAmountKind kind,
                         double number) {
    if (kind == WSC_COST && number < 0) {
        wsc_error(loader->diags, node->place, "a cost cannot be negative");
        wsc_hint(loader->diags, "state a reward as the cost of missing it, in give_up or on the "
                                "other outcomes");
    } else if (kind != WSC_COST && (number < 0 || number > 1)) {
        wsc_error(loader->diags, node->place, "a chance lies between 0 and 1, unlike %s",
                  wsc_rounded(number).text);
        if (number > 1 && number <= 100)
            wsc_hint(loader->diags, "for a percentage, type %s%%", wsc_rounded(number).text);
    }
}

/* 0,5 or $5 or 5 EUR: the expression parser's words would not help. */
static bool is_decorated_number(const char *text) {
    return g_regex_match_simple("^(\\p{Sc} ?[\\d.,]+|[\\d.]*\\d[, _'\\x{a0}]\\d[\\d.,]*%?|"
                                "[\\d.]+ ?(\\p{Sc}|[A-Z]{3})|[\\d.]+ %)$",
                                text, 0, 0);
}

static void read_value(WscLoader *loader, const WscTree *node, WscAmountKind kind, WscCase *into) {
    if (node->kind != WSC_SCALAR || !*node->text) {
        wsc_expected(loader, node, kind == WSC_COST ? "a cost" : "a chance");
        return;
    }
    if (!wsc_parse_number(node->text, &into->number)) {
        const WscExpr *expr = wsc_read_expr(loader, node, WSC_IN_AMOUNT);
        if (!expr && is_decorated_number(node->text))
            wsc_hint(loader->diags,
                     "type a bare number, with a point for decimals: 1200.5 or 30%%");
        into->number = 0;
        if (!expr || wsc_expr_reads(expr, "input"))
            into->value = expr;
        else if (!wsc_expr_number(expr, &(WscScope){0}, &into->number))
            wsc_expected(loader, node, "a number");
    }
    check_bounds(loader, node, kind, into->number);
}

static WscAmount read_cases(WscLoader *loader, const WscTree *node, WscAmountKind kind) {
    WscCase *cases = wsc_arena_new0(loader->arena, WscCase, node->count);
    WscSetting setting = kind == WSC_PRIOR ? WSC_IN_CONDITION : WSC_IN_CASE;
    int next = 0;
    for (int i = 0; i < node->count; i++) {
        const WscPair *pair = &node->pairs[i];
        bool is_else = wsc_same_text(pair->key.text, "else");
        WscCase *into = &cases[is_else ? node->count - 1 : next++];
        into->when_text = wsc_arena_text(loader->arena, pair->key.text);
        into->when = is_else ? NULL : wsc_read_condition(loader, &pair->key, setting);
        read_value(loader, &pair->value, kind, into);
    }
    return (WscAmount){node->place, node->count, cases};
}

WscAmount wsc_constant_amount(WscLoader *loader, double number, WscPlace place) {
    WscCase *only = wsc_arena_new0(loader->arena, WscCase, 1);
    *only = (WscCase){.when_text = "", .number = number};
    return (WscAmount){place, 1, only};
}

WscAmount wsc_read_amount(WscLoader *loader, const WscTree *node, WscAmountKind kind) {
    if (!node)
        return (WscAmount){0};
    if (wsc_tree_pair_count(node) > 0)
        return read_cases(loader, node, kind);
    WscAmount amount = wsc_constant_amount(loader, 0, node->place);
    read_value(loader, node, kind, (WscCase *)amount.cases);
    return amount;
}

const WscAmount *wsc_read_distribution(WscLoader *loader, const WscTree *node,
                                       const WscVariable *variable, WscAmountKind kind) {
    if (!wsc_add_weight(loader, variable->value_count, node->place))
        return NULL;
    WscAmount *chances = wsc_arena_new0(loader->arena, WscAmount, variable->value_count);
    WscAmount never = wsc_constant_amount(loader, 0, node->place);
    for (int i = 0; i < variable->value_count; i++)
        chances[i] = never;
    for (int i = 0; i < node->count; i++) {
        const WscPair *pair = &node->pairs[i];
        int value = wsc_variable_value(variable, pair->key.text);
        if (value == WSC_NONE)
            wsc_report_unknown_value(loader, variable, pair->key.text, pair->key.place);
        else
            chances[value] = wsc_read_amount(loader, &pair->value, kind);
    }
    return chances;
}
