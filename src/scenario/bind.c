/* Checks that expressions read only what their place allows, and rewrites the names
 * of variables and their values into VARIABLE and IS nodes. */
#include "scenario/loader.h"

#include "base/text.h"

enum {
    VISIBLE = 1 << 0,
    HIDDEN = 1 << 1,
    INPUT = 1 << 2,
    SAVED = 1 << 3,
    ENV = 1 << 4,
    RUN = 1 << 5,
    REPLY = 1 << 6,
    TEMPLATE = VISIBLE | INPUT | SAVED | ENV | RUN,
};

static const struct {
    unsigned readable;
    bool shapes_plan;
    const char *rule;
} SETTINGS[] = {
    [WSC_IN_CONDITION] = {VISIBLE | INPUT, true,
                          "goal and when read visible variables and input.*; to act on a reply, "
                          "let an outcome set a variable"},
    [WSC_IN_CASE] = {VISIBLE | HIDDEN | INPUT, true, "a case reads variables and input.*"},
    [WSC_IN_AMOUNT] = {INPUT, true,
                       "an amount reads input.*; to depend on a variable, type a table of cases: "
                       "{condition: amount, else: amount}"},
    [WSC_IN_SET] = {VISIBLE | INPUT, true, "set reads visible variables and input.*"},
    [WSC_IN_REPLY] = {REPLY | INPUT | SAVED, false,
                      "this reads status, headers, text, body, xpath(), input.* and saved.*"},
    [WSC_IN_REQUEST] = {TEMPLATE, false,
                        "a template reads input.*, saved.*, env.*, run.id and visible variables"},
    [WSC_IN_OUTPUT] = {TEMPLATE, false,
                       "output reads input.*, saved.*, run.id and visible variables; save what it "
                       "needs of a reply"},
    [WSC_IN_ID] = {INPUT, false, "id reads input.*"},
    [WSC_IN_LEARN_BY] = {VISIBLE | INPUT, false, "learn_by lists inputs and visible variables"},
};

static const struct {
    const char *name;
    unsigned source;
} ROOTS[] = {
    {"body", REPLY}, {"input", INPUT},  {"saved", SAVED},   {"env", ENV},
    {"run", RUN},    {"status", REPLY}, {"headers", REPLY}, {"text", REPLY},
};

typedef struct {
    WscLoader *loader;
    WscSetting setting;
} Binder;

static bool bind(Binder *binder, WscExpr *expr, bool is_condition);

static unsigned source_of(const char *root) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROOTS); i++)
        if (wsc_same_text(ROOTS[i].name, root))
            return ROOTS[i].source;
    return 0;
}

static bool may_read(const Binder *binder, unsigned source) {
    return SETTINGS[binder->setting].readable & source;
}

static bool refuse(const Binder *binder, const char *name, WscPlace place) {
    wsc_error(binder->loader->diags, place, "'%s' cannot be read here", name);
    return wsc_hint(binder->loader->diags, "%s", SETTINGS[binder->setting].rule);
}

bool wsc_hint_variables(WscLoader *loader, const char *word) {
    const WscScenario *scenario = loader->scenario;
    if (scenario->variable_count == 0)
        return wsc_hint(loader->diags, "declare it: variables: {%s: [no, yes]}", word);
    return wsc_hint_among(loader->diags, word, scenario->variables, scenario->variable_count);
}

bool wsc_report_unknown_value(WscLoader *loader, const WscVariable *variable, const char *text,
                              WscPlace place) {
    /* A variable without values has had its own error. */
    if (variable->value_count == 0)
        return false;
    wsc_error(loader->diags, place, "'%s' is not a value of %s", text, variable->name);
    if (!variable->values)
        return wsc_hint(loader->diags, "its values are %d..%d", variable->low,
                        variable->low + variable->value_count - 1);
    return wsc_hint_spelling(loader->diags, text, variable->values, variable->value_count);
}

/* The variable that a node names, if it may be read here; else WSC_NONE. */
static int variable_of(const Binder *binder, const WscExpr *expr) {
    if (expr->kind == WSC_EXPR_VARIABLE)
        return expr->variable;
    if (expr->kind != WSC_EXPR_NAME || !may_read(binder, VISIBLE))
        return WSC_NONE;
    const WscScenario *scenario = binder->loader->scenario;
    int variable = wsc_scenario_variable(scenario, expr->text);
    return variable < scenario->visible_count || may_read(binder, HIDDEN) ? variable : WSC_NONE;
}

static const WscVariable *variable_at(const Binder *binder, int variable) {
    return &binder->loader->scenario->variables[variable];
}

static WscExpr is_value(int variable, int index, WscPlace place) {
    return (WscExpr){.kind = WSC_EXPR_IS, .place = place, .variable = variable, .index = index};
}

static WscExpr joined(const Binder *binder, WscExprKind kind, const WscExpr *operands, int count) {
    WscArena *arena = binder->loader->arena;
    WscExpr whole = {.kind = kind, .place = operands->place, .operand_count = count};
    whole.operands = wsc_arena_new0(arena, WscExpr *, count);
    for (int i = 0; i < count; i++)
        whole.operands[i] = wsc_arena_copy(arena, &operands[i], sizeof *operands);
    return whole;
}

static WscExpr any_of(const Binder *binder, const WscExpr *options, int count, WscPlace place) {
    if (count > 0)
        return count == 1 ? *options : joined(binder, WSC_EXPR_OR, options, count);
    json_object *no = json_object_new_boolean(false);
    wsc_arena_adopt(binder->loader->arena, no, wsc_json_release);
    return (WscExpr){.kind = WSC_EXPR_LITERAL, .place = place, .text = "false", .value = no};
}

static bool report_unknown_name(const Binder *binder, const WscExpr *expr) {
    WscLoader *loader = binder->loader;
    const WscScenario *scenario = loader->scenario;
    const char *name = expr->text;
    int variable = wsc_scenario_variable(scenario, name);
    if (variable >= scenario->visible_count && may_read(binder, VISIBLE)) {
        wsc_error(loader->diags, expr->place, "'%s' is hidden, so a run cannot read it", name);
        return wsc_hint(loader->diags, "only the cases of an amount read hidden variables");
    }
    if (variable != WSC_NONE || source_of(name))
        return refuse(binder, name, expr->place);
    wsc_error(loader->diags, expr->place, "unknown name '%s'", name);
    if (wsc_scenario_input(scenario, name) != WSC_NONE)
        return wsc_hint(loader->diags, "type input.%s", name);
    if (g_ascii_strcasecmp(name, "true") == 0 || g_ascii_strcasecmp(name, "false") == 0)
        return wsc_hint(loader->diags, "true and false are lowercase");
    if (may_read(binder, REPLY))
        return wsc_hint(loader->diags, "type body.%s for a field, or \"%s\" for text", name, name);
    if (may_read(binder, ENV))
        return wsc_hint(loader->diags, "type env.%s, input.%s or saved.%s", name, name, name);
    if (!may_read(binder, VISIBLE))
        return wsc_hint(loader->diags, "%s", SETTINGS[binder->setting].rule);
    return wsc_hint_variables(loader, name);
}

static bool bind_bare_variable(Binder *binder, WscExpr *expr, int number) {
    const WscVariable *variable = variable_at(binder, number);
    int index = wsc_variable_value(variable, "yes");
    if (index == WSC_NONE)
        index = wsc_variable_value(variable, "true");
    if (index == WSC_NONE && variable->value_count > 0) {
        WscDiags *diags = binder->loader->diags;
        wsc_error(diags, expr->place,
                  "%s has no value yes or true, so it is no condition by itself", variable->name);
        if (!variable->values)
            return wsc_hint(diags, "compare it: %s > %d", variable->name, variable->low);
        return wsc_hint(diags, "compare it: %s == %s", variable->name,
                        variable->values[variable->value_count - 1]);
    }
    *expr = is_value(number, index, expr->place);
    return true;
}

static bool bind_name(Binder *binder, WscExpr *expr, bool is_condition) {
    int variable = variable_of(binder, expr);
    if (variable != WSC_NONE && is_condition)
        return bind_bare_variable(binder, expr, variable);
    if (variable != WSC_NONE) {
        expr->kind = WSC_EXPR_VARIABLE;
        expr->variable = variable;
        return true;
    }
    unsigned source = source_of(expr->text);
    if (!may_read(binder, source))
        return report_unknown_name(binder, expr);
    /* All inputs at once can be sent or searched, but not planned with. */
    if (source == REPLY || (source == INPUT && may_read(binder, SAVED)))
        return true;
    wsc_error(binder->loader->diags, expr->place, "'%s' cannot be read whole", expr->text);
    return wsc_hint(binder->loader->diags, "type %s.%s", expr->text, source == RUN ? "id" : "NAME");
}

static bool bind_input(Binder *binder, const char *name, WscPlace place) {
    WscLoader *loader = binder->loader;
    int input = wsc_scenario_input(loader->scenario, name);
    if (input == WSC_NONE)
        return wsc_report_unknown_input(loader->scenario, name, place, loader->diags);
    bool is_stored = binder->setting == WSC_IN_ID || binder->setting == WSC_IN_LEARN_BY;
    if (is_stored && loader->inputs[input].secret)
        return wsc_error(loader->diags, place, "this is stored, so it cannot read the secret '%s'",
                         name);
    loader->inputs[input].shapes_plan |= SETTINGS[binder->setting].shapes_plan;
    return true;
}

/* root.name, where root is input, saved, env or run. */
static bool bind_member(Binder *binder, WscExpr *expr, const char *root, const char *name) {
    WscLoader *loader = binder->loader;
    unsigned source = source_of(root);
    if (!may_read(binder, source))
        return refuse(binder, root, expr->place);
    if (source == INPUT)
        return bind_input(binder, name, expr->place);
    if (source == ENV)
        wsc_name_set_add(&loader->env, name, loader->arena);
    if (source == SAVED && binder->setting != WSC_IN_OUTPUT)
        g_ptr_array_add(loader->saved_reads, expr);
    if (source == RUN && strcmp(name, "id") != 0)
        return wsc_error(loader->diags, expr->place, "run has only run.id, not run.%s", name);
    return true;
}

static bool bind_operands(Binder *binder, WscExpr *expr, bool are_conditions) {
    bool bound = true;
    for (int i = 0; i < expr->operand_count; i++)
        bound &= bind(binder, expr->operands[i], are_conditions);
    return bound;
}

static bool bind_path(Binder *binder, WscExpr *expr) {
    const WscExpr *root = expr->operands[0];
    if (root->kind != WSC_EXPR_NAME)
        return bind_operands(binder, expr, false);
    const char *name = wsc_expr_member_of(expr, root->text);
    unsigned source = source_of(root->text);
    if (name && source && source != REPLY)
        return bind_member(binder, expr, root->text, name);
    if (source)
        return may_read(binder, source) ? bind_operands(binder, expr, false)
                                        : refuse(binder, root->text, root->place);
    const char *roots[G_N_ELEMENTS(ROOTS)];
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ROOTS); i++)
        if (may_read(binder, ROOTS[i].source))
            roots[count++] = ROOTS[i].name;
    wsc_error(binder->loader->diags, root->place, "a path cannot start at '%s'", root->text);
    return wsc_hint_spelling(binder->loader->diags, root->text, roots, count);
}

/* Words with hyphens between them, such as in-stock, are parsed as a subtraction. */
static bool append_word(GString *word, const WscExpr *expr) {
    if (expr->kind == WSC_EXPR_SUBTRACT)
        return append_word(word, expr->operands[0]) &&
               append_word(g_string_append_c(word, '-'), expr->operands[1]);
    if (expr->kind != WSC_EXPR_NAME && expr->kind != WSC_EXPR_LITERAL)
        return false;
    g_string_append(word, expr->text);
    return true;
}

/* The value of the variable that a word or a literal beside it stands for, or WSC_NONE. */
static int value_of(const Binder *binder, int variable, const WscExpr *expr) {
    g_autoptr(GString) word = g_string_new(NULL);
    if (variable == WSC_NONE || !append_word(word, expr))
        return WSC_NONE;
    return wsc_variable_value(variable_at(binder, variable), word->str);
}

/* level >= silver goes by the order in which the values are listed. */
static bool bind_rank(Binder *binder, WscExpr *expr, int variable, int index, bool is_mirrored) {
    bool is_less = expr->kind == WSC_EXPR_LESS || expr->kind == WSC_EXPR_LESS_EQUAL;
    bool is_strict = expr->kind == WSC_EXPR_LESS || expr->kind == WSC_EXPR_GREATER;
    bool takes_earlier = is_less != is_mirrored;
    int first = takes_earlier ? 0 : index + is_strict;
    int end = takes_earlier ? index + !is_strict : variable_at(binder, variable)->value_count;
    if (!wsc_add_weight(binder->loader, end - first, expr->place))
        return false;
    g_autofree WscExpr *options = g_new(WscExpr, end - first);
    for (int i = first; i < end; i++)
        options[i - first] = is_value(variable, i, expr->place);
    *expr = any_of(binder, options, end - first, expr->place);
    return true;
}

static bool bind_comparison(Binder *binder, WscExpr *expr) {
    int left = variable_of(binder, expr->operands[0]);
    int right = variable_of(binder, expr->operands[1]);
    bool is_mirrored = left == WSC_NONE || (value_of(binder, left, expr->operands[1]) == WSC_NONE &&
                                            value_of(binder, right, expr->operands[0]) != WSC_NONE);
    int variable = is_mirrored ? right : left;
    const WscExpr *other = expr->operands[is_mirrored ? 0 : 1];
    if (variable == WSC_NONE) {
        const WscExpr *word = expr->operands[1];
        bool left_bound = bind(binder, expr->operands[0], false);
        /* Beside a name that is wrong, a bare word is most likely meant as its value. */
        if (!left_bound && word->kind == WSC_EXPR_NAME)
            return false;
        bool right_bound = bind(binder, expr->operands[1], false);
        if (!right_bound && word->kind == WSC_EXPR_NAME && !may_read(binder, REPLY) &&
            wsc_expr_member_of(expr->operands[0], "input") && !source_of(word->text))
            wsc_hint(binder->loader->diags, "text needs quotes: \"%s\"", word->text);
        return left_bound && right_bound;
    }

    const WscVariable *declared = variable_at(binder, variable);
    int index = value_of(binder, variable, other);
    bool tests_equality = expr->kind == WSC_EXPR_EQUAL || expr->kind == WSC_EXPR_UNEQUAL;
    if (index != WSC_NONE && tests_equality) {
        WscExpr is = is_value(variable, index, expr->place);
        *expr = expr->kind == WSC_EXPR_EQUAL ? is : joined(binder, WSC_EXPR_NOT, &is, 1);
        return true;
    }
    bool is_number = wsc_json_is_number(other->value);
    if (index != WSC_NONE && !is_number)
        return bind_rank(binder, expr, variable, index, is_mirrored);
    bool is_word = other->kind == WSC_EXPR_NAME &&
                   wsc_scenario_variable(binder->loader->scenario, other->text) == WSC_NONE &&
                   wsc_scenario_input(binder->loader->scenario, other->text) == WSC_NONE;
    bool is_literal =
        other->kind == WSC_EXPR_LITERAL && (!is_number || (declared->values && tests_equality));
    if (is_word || is_literal)
        return wsc_report_unknown_value(binder->loader, declared, other->text, other->place);
    return bind_operands(binder, expr, false);
}

/* variable in [a, b] is variable == a or variable == b. */
static bool bind_membership(Binder *binder, WscExpr *expr) {
    const WscExpr *list = expr->operands[1];
    bool is_state = variable_of(binder, expr->operands[0]) != WSC_NONE ||
                    (wsc_expr_member_of(expr->operands[0], "input") && !may_read(binder, REPLY));
    if (list->kind != WSC_EXPR_LIST || !is_state)
        return bind_operands(binder, expr, false);
    g_autofree WscExpr *options = g_new(WscExpr, list->operand_count);
    bool bound = true;
    for (int i = 0; i < list->operand_count; i++) {
        WscExpr sides[] = {*expr->operands[0], *list->operands[i]};
        options[i] = joined(binder, WSC_EXPR_EQUAL, sides, 2);
        bound &= bind_comparison(binder, &options[i]);
    }
    *expr = any_of(binder, options, list->operand_count, expr->place);
    return bound;
}

static bool bind(Binder *binder, WscExpr *expr, bool is_condition) {
    switch (expr->kind) {
    case WSC_EXPR_NAME:
        return bind_name(binder, expr, is_condition);
    case WSC_EXPR_FIELD:
    case WSC_EXPR_INDEX:
        return bind_path(binder, expr);
    case WSC_EXPR_NOT:
    case WSC_EXPR_AND:
    case WSC_EXPR_OR:
    case WSC_EXPR_COUNT:
        return bind_operands(binder, expr, true);
    case WSC_EXPR_EQUAL:
    case WSC_EXPR_UNEQUAL:
    case WSC_EXPR_LESS:
    case WSC_EXPR_LESS_EQUAL:
    case WSC_EXPR_GREATER:
    case WSC_EXPR_GREATER_EQUAL:
        return bind_comparison(binder, expr);
    case WSC_EXPR_IN:
        return bind_membership(binder, expr);
    case WSC_EXPR_XPATH:
        return may_read(binder, REPLY) || refuse(binder, "xpath", expr->place);
    default:
        return bind_operands(binder, expr, false);
    }
}

bool wsc_bind(WscLoader *loader, WscExpr *expr, WscSetting setting, bool is_condition) {
    return bind(&(Binder){loader, setting}, expr, is_condition);
}
