/* Recursive descent, one function for each level of precedence, loosest first:
 * or, and, not, comparisons, + -, * /, ??, unary minus, fields and indexes. */
#include "expr/expr.h"

#include "expr/lexer.h"
#include "expr/value.h"
#include "expr/xpath.h"

#include <string.h>

typedef struct {
    WscLexer lexer;
    WscToken token, previous;
    WscArena *arena;
    WscDiags *diags;
    int depth;
    int chains;                   /* comparisons like a < b < c seen so far */
    const WscExpr *bare_fallback; /* the latest a ?? b, unless parentheses closed after it */
} Parser;

typedef struct {
    const char *spelling;
    WscExprKind kind;
} Operator;

typedef WscExpr *Rule(Parser *parser);

static WscExpr *parse_or(Parser *parser);

static WscToken take(Parser *parser) {
    parser->previous = parser->token;
    parser->token = wsc_lexer_next(&parser->lexer);
    return parser->previous;
}

static bool sees(const Parser *parser, const char *spelling) {
    const WscToken *token = &parser->token;
    return token->kind != WSC_TOKEN_BAD && *token->start == *spelling &&
           token->length == strlen(spelling) && memcmp(token->start, spelling, token->length) == 0;
}

static bool accept(Parser *parser, const char *spelling) {
    bool seen = sees(parser, spelling);
    if (seen)
        take(parser);
    return seen;
}

static const Operator *seen_operator(const Parser *parser, const Operator *operators) {
    for (; operators->spelling; operators++)
        if (sees(parser, operators->spelling))
            return operators;
    return NULL;
}

static WscExpr *expected(Parser *parser, const char *what) {
    WscToken token = parser->token;
    if (token.kind == WSC_TOKEN_END)
        wsc_error(parser->diags, token.place, "the expression ends where %s is due", what);
    else if (token.kind != WSC_TOKEN_BAD)
        wsc_error(parser->diags, token.place, "expected %s, not '%.*s'", what, (int)token.length,
                  token.start);
    return NULL;
}

/* Every walk over the tree recurses, so its depth is bounded here, once. */
static bool descend(Parser *parser) {
    return ++parser->depth <= WSC_MAX_EXPR_DEPTH ||
           wsc_error(parser->diags, parser->token.place,
                     "the expression nests deeper than the limit of %d", WSC_MAX_EXPR_DEPTH);
}

static WscExpr *nested(Parser *parser, Rule *rule) {
    int depth = parser->depth;
    WscExpr *expr = descend(parser) ? rule(parser) : NULL;
    parser->depth = depth;
    return expr;
}

/* NULL if an operand is. */
static WscExpr *node(Parser *parser, WscExprKind kind, WscPlace place, WscExpr *const *operands,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!operands[i])
            return NULL;
    WscExpr *expr = wsc_arena_new0(parser->arena, WscExpr, 1);
    *expr = (WscExpr){.kind = kind, .place = place, .operand_count = (int)count};
    if (count)
        expr->operands = wsc_arena_copy(parser->arena, operands, count * sizeof *operands);
    return expr;
}

static WscExpr *pair(Parser *parser, WscExprKind kind, WscExpr *left, WscExpr *right) {
    return node(parser, kind, left->place, (WscExpr *[]){left, right}, 2);
}

static WscExpr *leaf(Parser *parser, WscExprKind kind, WscToken token) {
    WscExpr *expr = node(parser, kind, token.place, NULL, 0);
    expr->text = token.kind == WSC_TOKEN_QUOTED
                     ? wsc_token_unquoted(token, parser->arena)
                     : wsc_arena_copy(parser->arena, token.start, token.length);
    return expr;
}

static json_object *literal_value(WscTokenKind kind, const char *text) {
    if (kind == WSC_TOKEN_WORD)
        return *text == 'n' ? NULL : json_object_new_boolean(*text == 't');
    /* 01234 is a postcode and +47 a dialling code, not numbers. */
    if (kind == WSC_TOKEN_QUOTED || text[0] == '+' || (text[0] == '0' && g_ascii_isdigit(text[1])))
        return json_object_new_string(text);
    if (wsc_json_is_number_text(text))
        return wsc_json_number_from_text(text);
    if (!g_str_has_suffix(text, "%"))
        return wsc_json_number(g_ascii_strtod(text, NULL));
    g_autoptr(json_object) percent = wsc_json_number(g_ascii_strtod(text, NULL));
    g_autoptr(json_object) hundred = json_object_new_int(100);
    return wsc_value_arithmetic(WSC_EXPR_DIVIDE, percent, hundred).json;
}

static WscExpr *parse_literal(Parser *parser) {
    WscToken token = take(parser);
    WscExpr *expr = leaf(parser, WSC_EXPR_LITERAL, token);
    expr->value =
        wsc_arena_adopt(parser->arena, literal_value(token.kind, expr->text), wsc_json_release);
    return expr;
}

static WscExpr *parse_items(Parser *parser, WscExprKind kind, WscPlace place, const char *closer) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    while (!accept(parser, closer)) {
        WscExpr *item = nested(parser, parse_or);
        if (!item)
            return NULL;
        g_ptr_array_add(items, item);
        if (!accept(parser, ",") && !sees(parser, closer))
            return expected(parser, *closer == ')' ? "',' or ')'" : "',' or ']'");
    }
    return node(parser, kind, place, (WscExpr **)items->pdata, items->len);
}

/* Patterns and paths are compiled once, so a fault in one shows before any call is made. */
static WscExpr *compile_operand(Parser *parser, WscExpr *call) {
    if (!call || (call->kind != WSC_EXPR_MATCHES && call->kind != WSC_EXPR_XPATH))
        return call;
    const WscExpr *source = call->operands[call->operand_count - 1];
    if (!json_object_is_type(source->value, json_type_string)) {
        wsc_error(parser->diags, source->place, "the %s must be quoted text",
                  call->kind == WSC_EXPR_XPATH ? "path" : "pattern");
        return NULL;
    }
    if (call->kind == WSC_EXPR_XPATH)
        return wsc_xpath_compile(call, parser->arena, parser->diags) ? call : NULL;
    g_autoptr(GError) error = NULL;
    call->compiled = wsc_arena_adopt(parser->arena, g_regex_new(source->text, 0, 0, &error),
                                     (GDestroyNotify)g_regex_unref);
    if (error)
        wsc_error(parser->diags, source->place, "bad pattern: %s", error->message);
    return error ? NULL : call;
}

static WscExpr *parse_call(Parser *parser, const WscExpr *name) {
    static const struct {
        const char *name, *usage;
        WscExprKind kind;
        int operand_count; /* 0: one or more */
    } functions[] = {
        {"count", "count(condition, ...)", WSC_EXPR_COUNT, 0},
        {"exists", "exists(value)", WSC_EXPR_EXISTS, 1},
        {"length", "length(value)", WSC_EXPR_LENGTH, 1},
        {"number", "number(text)", WSC_EXPR_NUMBER, 1},
        {"contains", "contains(whole, part)", WSC_EXPR_CONTAINS, 2},
        {"matches", "matches(text, \"pattern\")", WSC_EXPR_MATCHES, 2},
        {"json", "json(text)", WSC_EXPR_JSON, 1},
        {"xpath", "xpath(\"path\")", WSC_EXPR_XPATH, 1},
    };
    const char *names[G_N_ELEMENTS(functions)];
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        names[i] = functions[i].name;
        if (strcmp(name->text, names[i]) != 0)
            continue;
        WscExpr *call = parse_items(parser, functions[i].kind, name->place, ")");
        int due = functions[i].operand_count;
        if (!call || (due ? call->operand_count == due : call->operand_count > 0))
            return compile_operand(parser, call);
        wsc_error(parser->diags, name->place, "wrong number of values for %s", names[i]);
        wsc_hint(parser->diags, "type %s", functions[i].usage);
        return NULL;
    }
    wsc_error(parser->diags, name->place, "unknown function '%s'", name->text);
    wsc_hint_spelling(parser->diags, name->text, names, G_N_ELEMENTS(names));
    return NULL;
}

/* Makes one token of +47, where it is listed or tested for equality. */
static void join_dialling_code(Parser *parser) {
    if (!sees(parser, "+") || !g_ascii_isdigit(parser->token.start[1]) ||
        !parser->previous.length || !strchr("=![,", *parser->previous.start))
        return;
    WscToken plus = take(parser);
    parser->token = (WscToken){WSC_TOKEN_NUMBER, plus.start, 1 + parser->token.length, plus.place};
}

static WscExpr *parse_primary(Parser *parser) {
    join_dialling_code(parser);
    WscToken token = parser->token;
    if (token.kind == WSC_TOKEN_NUMBER || token.kind == WSC_TOKEN_QUOTED || sees(parser, "true") ||
        sees(parser, "false") || sees(parser, "null"))
        return parse_literal(parser);
    if (accept(parser, "["))
        return parse_items(parser, WSC_EXPR_LIST, token.place, "]");
    if (accept(parser, "(")) {
        WscExpr *inner = nested(parser, parse_or);
        parser->bare_fallback = NULL;
        return !inner || accept(parser, ")") ? inner : expected(parser, "')'");
    }
    WscExpr *name = token.kind == WSC_TOKEN_WORD ? leaf(parser, WSC_EXPR_NAME, token) : NULL;
    if (!name || wsc_is_keyword(name->text))
        return expected(parser, "a value");
    take(parser);
    return accept(parser, "(") ? parse_call(parser, name) : name;
}

static WscExpr *parse_field(Parser *parser, WscExpr *whole) {
    if (parser->token.kind != WSC_TOKEN_WORD)
        return expected(parser, "a field's name");
    WscToken name = take(parser);
    WscExpr *field = node(parser, WSC_EXPR_FIELD, whole->place, &whole, 1);
    field->text = wsc_arena_copy(parser->arena, name.start, name.length);
    return field;
}

static WscExpr *parse_path(Parser *parser) {
    int depth = parser->depth;
    WscExpr *expr = parse_primary(parser);
    while (expr && (sees(parser, ".") || sees(parser, "["))) {
        if (!descend(parser))
            return NULL;
        if (*take(parser).start == '.') {
            expr = parse_field(parser, expr);
            continue;
        }
        expr = pair(parser, WSC_EXPR_INDEX, expr, parse_or(parser));
        if (expr && !accept(parser, "]"))
            return expected(parser, "']'");
    }
    parser->depth = depth;
    return expr;
}

static WscExpr *parse_negation(Parser *parser) {
    WscPlace place = parser->token.place;
    if (!accept(parser, "-"))
        return parse_path(parser);
    WscExpr *operand = nested(parser, parse_negation);
    return node(parser, WSC_EXPR_NEGATE, place, &operand, 1);
}

/* Languages disagree on whether a ?? b * 2 doubles a, and a wrong guess would misprice calls. */
static WscExpr *unless_ambiguous(Parser *parser, WscExpr *operand) {
    if (!operand || operand != parser->bare_fallback)
        return operand;
    wsc_error(parser->diags, operand->place, "?? beside arithmetic can be read in two ways");
    wsc_hint(parser->diags, "add parentheses: (a ?? 0) * 2, or a ?? (b * 2)");
    return NULL;
}

static WscExpr *parse_fallback(Parser *parser) {
    WscExpr *expr = parse_negation(parser);
    if (!expr || !accept(parser, "??"))
        return expr;
    expr = pair(parser, WSC_EXPR_OTHERWISE, expr, nested(parser, parse_fallback));
    parser->bare_fallback = expr;
    return expr;
}

static WscExpr *parse_arithmetic(Parser *parser, const Operator *operators, Rule *operand) {
    int depth = parser->depth;
    WscExpr *left = operand(parser);
    for (const Operator *seen; left && (seen = seen_operator(parser, operators));) {
        take(parser);
        if (!descend(parser) || !unless_ambiguous(parser, left))
            return NULL;
        left = pair(parser, seen->kind, left, unless_ambiguous(parser, operand(parser)));
    }
    parser->depth = depth;
    return left;
}

static WscExpr *parse_product(Parser *parser) {
    static const Operator operators[] = {{"*", WSC_EXPR_MULTIPLY}, {"/", WSC_EXPR_DIVIDE}, {0}};
    return parse_arithmetic(parser, operators, parse_fallback);
}

static WscExpr *parse_sum(Parser *parser) {
    static const Operator operators[] = {{"+", WSC_EXPR_ADD}, {"-", WSC_EXPR_SUBTRACT}, {0}};
    return parse_arithmetic(parser, operators, parse_product);
}

/* a < b < c means a < b and b < c. */
static WscExpr *parse_comparison(Parser *parser) {
    static const Operator operators[] = {
        {"==", WSC_EXPR_EQUAL},
        {"!=", WSC_EXPR_UNEQUAL},
        {"<", WSC_EXPR_LESS},
        {"<=", WSC_EXPR_LESS_EQUAL},
        {">", WSC_EXPR_GREATER},
        {">=", WSC_EXPR_GREATER_EQUAL},
        {"in", WSC_EXPR_IN},
        {"not", WSC_EXPR_IN},
        {"contains", WSC_EXPR_CONTAINS},
        {"matches", WSC_EXPR_MATCHES},
        {0},
    };
    int chains = parser->chains;
    WscExpr *left = parse_sum(parser);
    WscExpr *whole = NULL;
    for (const Operator *seen; left && (seen = seen_operator(parser, operators));) {
        bool negated = accept(parser, "not");
        if (!accept(parser, negated ? "in" : seen->spelling))
            return expected(parser, "'in'");
        /* Both links hold the middle value, so chains within chains would double the tree. */
        if (whole && parser->chains++ > chains) {
            wsc_error(parser->diags, left->place, "too many comparisons in a row");
            wsc_hint(parser->diags, "join them with and");
            return NULL;
        }
        WscExpr *right = parse_sum(parser);
        WscExpr *link = compile_operand(parser, pair(parser, seen->kind, left, right));
        if (!link)
            return NULL;
        link = negated ? node(parser, WSC_EXPR_NOT, link->place, &link, 1) : link;
        whole = whole ? pair(parser, WSC_EXPR_AND, whole, link) : link;
        left = right;
    }
    return whole ? whole : left;
}

static WscExpr *parse_not(Parser *parser) {
    WscPlace place = parser->token.place;
    if (!accept(parser, "not"))
        return parse_comparison(parser);
    WscExpr *operand = nested(parser, parse_not);
    return node(parser, WSC_EXPR_NOT, place, &operand, 1);
}

static WscExpr *parse_series(Parser *parser, Operator joint, Rule *operand) {
    WscExpr *first = operand(parser);
    if (!first || !sees(parser, joint.spelling))
        return first;
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_ptr_array_add(operands, first);
    for (WscExpr *next = first; next && accept(parser, joint.spelling);) {
        next = operand(parser);
        g_ptr_array_add(operands, next);
    }
    return node(parser, joint.kind, first->place, (WscExpr **)operands->pdata, operands->len);
}

static WscExpr *parse_and(Parser *parser) {
    return parse_series(parser, (Operator){"and", WSC_EXPR_AND}, parse_not);
}

static WscExpr *parse_or(Parser *parser) {
    return parse_series(parser, (Operator){"or", WSC_EXPR_OR}, parse_and);
}

WscExpr *wsc_expr_parse(const char *text, WscPlace place, WscArena *arena, WscDiags *diags) {
    Parser parser = {.lexer = {text, place, diags}, .arena = arena, .diags = diags};
    take(&parser);
    WscExpr *expr = parse_or(&parser);
    WscToken rest = parser.token;
    if (!expr || rest.kind == WSC_TOKEN_END)
        return expr;
    expected(&parser, "an operator");
    if (rest.kind == WSC_TOKEN_NUMBER && *rest.start == '.')
        wsc_hint(diags, "an item of a list is written [%.*s]", (int)rest.length - 1,
                 rest.start + 1);
    else if (rest.kind == WSC_TOKEN_WORD)
        wsc_hint(diags, "text of several words needs quotes; and, or and not are lowercase");
    return NULL;
}
