#include "export/bpel/terms.h"

#include "export/bpel/paths.h"
#include "export/bpel/slots.h"

#include <string.h>

/* An operand may be written several times, so nesting can make a term grow fast. */
enum { LONGEST_TERM = 20000 };

static WscTerm term_of(const WscTerms *terms, const WscExpr *expr);

void wsc_term_check_text(WscDraft *draft, const char *text) {
    if (!g_str_is_ascii(text) || strchr(text, '\\'))
        wsc_draft_obstruct(draft,
                           "not every engine keeps backslashes and characters outside ASCII");
}

const char *wsc_term_quote(WscDraft *draft, const char *text) {
    wsc_term_check_text(draft, text);
    if (!strchr(text, '\''))
        return wsc_arena_printf(draft->arena, "'%s'", text);
    g_autoptr(GString) parts = g_string_new(text);
    g_string_replace(parts, "'", "', \"'\", '", 0);
    return wsc_arena_printf(draft->arena, "concat('%s')", parts->str);
}

/* Not number(x) = number(x), as Virtuoso takes any other text for 0. */
const char *wsc_term_is_number(WscDraft *draft, const char *text) {
    return wsc_arena_printf(draft->arena, "%s != '' and translate(%s, '0123456789.-', '') = ''",
                            text, text);
}

const char *wsc_term_and(WscDraft *draft, const char *first, const char *second) {
    if (!first || !second)
        return first ? first : second;
    return wsc_arena_printf(draft->arena, "%s and %s", first, second);
}

/* XPath 1.0 has no conditional, but can take all of a text or none of it. */
static const char *only_if(WscDraft *draft, const char *condition, const char *text) {
    return wsc_arena_printf(draft->arena, "substring(%s, 1, string-length(%s) * number(%s))", text,
                            text, condition);
}

static WscTerm otherwise(WscDraft *draft, WscTerm first, WscTerm second) {
    if (!first.present)
        return first;
    const char *absent = wsc_arena_printf(draft->arena, "not(%s)", first.present);
    const char *text =
        wsc_arena_printf(draft->arena, "concat(%s, %s)", only_if(draft, first.present, first.text),
                         only_if(draft, absent, second.text));
    return (WscTerm){
        first.type, text,
        second.present ? wsc_arena_printf(draft->arena, "(%s or %s)", first.present, second.present)
                       : NULL};
}

static WscTerm constant(WscDraft *draft, json_object *value) {
    if (!value)
        return (WscTerm){WSC_STRING, "''", "false()"};
    WscInputType type = wsc_json_is_number(value) ? WSC_NUMBER : WSC_STRING;
    return (WscTerm){json_object_is_type(value, json_type_boolean) ? WSC_BOOLEAN : type,
                     wsc_term_quote(draft, wsc_json_plain_text(value)), NULL};
}

WscTerm wsc_term_of_input(const WscTerms *terms, const WscInput *input) {
    WscDraft *draft = terms->draft;
    if (input->type == WSC_JSON)
        wsc_draft_obstruct(draft, "the input '%s' is JSON", input->name);
    if (input->secret && input->default_value)
        wsc_draft_obstruct(draft, "the default of '%s' is a secret", input->name);
    wsc_term_check_text(draft, input->name);

    const char *given = wsc_arena_printf(draft->arena, "string(%s/tns:%s)",
                                         wsc_draft_node(draft, WSC_RUN(NULL)), input->name);
    if (input->default_value)
        given = wsc_arena_printf(draft->arena, "concat(%s, %s)", given,
                                 only_if(draft, wsc_arena_printf(draft->arena, "%s = ''", given),
                                         constant(draft, input->default_value).text));
    const char *text = wsc_draft_read(
        draft,
        wsc_draft_variable(draft, wsc_arena_printf(draft->arena, "input_%s", input->name), given));
    bool is_optional = !input->required && !input->default_value;
    return (WscTerm){input->type == WSC_INTEGER ? WSC_NUMBER : input->type, text,
                     is_optional ? wsc_arena_printf(draft->arena, "%s != ''", text) : NULL};
}

/* It holds = and the value, so that an empty value differs from none. */
static WscSlot saved_slot(WscDraft *draft, const char *name) {
    wsc_term_check_text(draft, name);
    return wsc_draft_variable(draft, wsc_arena_printf(draft->arena, "saved_%s", name), "''");
}

WscTerm wsc_term_of_saved(const WscTerms *terms, const char *name) {
    WscDraft *draft = terms->draft;
    if (wsc_routes_save(terms->routes, WSC_BY_GATEWAY, name))
        wsc_draft_obstruct(draft, "it needs saved.%s, which stays in the gateway", name);
    const char *held = wsc_draft_read(draft, saved_slot(draft, name));
    const WscSave *save = wsc_routes_save(terms->routes, WSC_BY_ENGINE, name);
    return (WscTerm){save && save->expr->kind == WSC_EXPR_NUMBER ? WSC_NUMBER : WSC_STRING,
                     wsc_arena_printf(draft->arena, "substring(%s, 2)", held),
                     wsc_arena_printf(draft->arena, "%s != ''", held)};
}

void wsc_term_save(const WscTerms *terms, xmlNode *assign, const char *name, WscTerm value) {
    WscDraft *draft = terms->draft;
    wsc_draft_set(draft, assign, saved_slot(draft, name),
                  wsc_arena_printf(draft->arena, "concat('=', %s)", value.text));
    if (terms->routes->has_gateway)
        wsc_draft_set(draft, assign,
                      WSC_CALL(wsc_arena_printf(draft->arena, "gw:saved/tns:%s", name)),
                      value.text);
}

static WscTerm as_number(WscDraft *draft, WscTerm term) {
    if (term.type == WSC_NUMBER)
        return term;
    return (WscTerm){WSC_NUMBER, term.text, wsc_term_is_number(draft, term.text)};
}

static WscTerm of_condition(WscDraft *draft, const char *condition) {
    const char *text = wsc_arena_printf(
        draft->arena, "normalize-space(substring('falsetrue', 1 + 5 * number(%s), 5))", condition);
    return (WscTerm){WSC_BOOLEAN, text, NULL};
}

static WscTerm found_by(const WscTerms *terms, const WscExpr *call) {
    WscDraft *draft = terms->draft;
    const char *path = terms->reply ? wsc_path_in_reply(draft, call, terms->reply, terms->shape)
                                    : wsc_draft_obstruct(draft, "it has no reply to read");
    const char *text = wsc_arena_printf(draft->arena, "string(%s)", path);
    switch (wsc_path_type(call)) {
    case XPATH_NODESET:
        return (WscTerm){WSC_STRING, text, wsc_arena_printf(draft->arena, "count(%s) > 0", path)};
    case XPATH_BOOLEAN:
        return of_condition(draft, path);
    case XPATH_NUMBER:
        return (WscTerm){WSC_NUMBER, text, NULL};
    default:
        return (WscTerm){WSC_STRING, text, NULL};
    }
}

static WscTerm calculation(const WscTerms *terms, const WscExpr *expr, const char *sign) {
    WscDraft *draft = terms->draft;
    WscTerm right = term_of(terms, expr->operands[expr->operand_count - 1]);
    WscTerm left = expr->kind == WSC_EXPR_NEGATE ? (WscTerm){WSC_NUMBER, "0", NULL}
                                                 : term_of(terms, expr->operands[0]);
    if (expr->kind == WSC_EXPR_ADD && left.type != WSC_NUMBER && right.type != WSC_NUMBER)
        wsc_draft_obstruct(draft, "its + may join texts or add them");
    left = as_number(draft, left);
    right = as_number(draft, right);
    return (WscTerm){WSC_NUMBER,
                     wsc_arena_printf(draft->arena, "string(number(%s) %s number(%s))", left.text,
                                      sign, right.text),
                     wsc_term_and(draft, left.present, right.present)};
}

static WscTerm named_value(const WscTerms *terms, const WscExpr *expr) {
    const char *input = wsc_expr_member_of(expr, "input");
    const char *saved = wsc_expr_member_of(expr, "saved");
    if (input) {
        const WscScenario *scenario = terms->routes->scenario;
        return wsc_term_of_input(terms, &scenario->inputs[wsc_scenario_input(scenario, input)]);
    }
    if (saved)
        return wsc_term_of_saved(terms, saved);
    const WscExpr *root = expr;
    while (root->operand_count > 0)
        root = root->operands[0];
    const char *obstacle = "it reads a list, a variable or a part of a value";
    if (wsc_expr_is_name(root, "env"))
        obstacle = "a package holds no env values";
    else if (wsc_expr_is_name(root, "status"))
        obstacle = "a process sees neither the HTTP status nor what a fault says";
    else if (root->kind == WSC_EXPR_NAME && !wsc_expr_is_name(root, "saved"))
        obstacle = wsc_arena_printf(terms->draft->arena, "a process cannot read '%s'", root->text);
    return (WscTerm){WSC_STRING, wsc_draft_obstruct(terms->draft, "%s", obstacle), NULL};
}

static WscTerm translate(const WscTerms *terms, const WscExpr *expr) {
    WscDraft *draft = terms->draft;
    switch (expr->kind) {
    case WSC_EXPR_LITERAL:
        return constant(draft, expr->value);
    case WSC_EXPR_LIST:
    case WSC_EXPR_NAME:
    case WSC_EXPR_FIELD:
    case WSC_EXPR_INDEX:
    case WSC_EXPR_VARIABLE:
        return named_value(terms, expr);
    case WSC_EXPR_XPATH:
        return found_by(terms, expr);
    case WSC_EXPR_OTHERWISE:
        return otherwise(draft, term_of(terms, expr->operands[0]),
                         term_of(terms, expr->operands[1]));
    case WSC_EXPR_NUMBER: {
        WscTerm term = term_of(terms, expr->operands[0]);
        term.text = wsc_arena_printf(draft->arena, "normalize-space(%s)", term.text);
        return as_number(draft, term);
    }
    case WSC_EXPR_LENGTH: {
        WscTerm term = term_of(terms, expr->operands[0]);
        return (WscTerm){WSC_NUMBER,
                         wsc_arena_printf(draft->arena, "string(string-length(%s))", term.text),
                         term.type == WSC_STRING ? term.present : "false()"};
    }
    case WSC_EXPR_ADD:
        return calculation(terms, expr, "+");
    case WSC_EXPR_NEGATE:
    case WSC_EXPR_SUBTRACT:
        return calculation(terms, expr, "-");
    case WSC_EXPR_MULTIPLY:
        return calculation(terms, expr, "*");
    case WSC_EXPR_DIVIDE:
    case WSC_EXPR_COUNT:
    case WSC_EXPR_MATCHES:
    case WSC_EXPR_JSON:
    case WSC_EXPR_IS:
        return (WscTerm){WSC_STRING,
                         wsc_draft_obstruct(draft, "a process has no /, count, matches, json or "
                                                   "variables of the scenario"),
                         NULL};
    default:
        return of_condition(draft, wsc_term_holds(terms, expr));
    }
}

static WscTerm term_of(const WscTerms *terms, const WscExpr *expr) {
    WscTerm term = translate(terms, expr);
    if (strlen(term.text) + (term.present ? strlen(term.present) : 0) <= LONGEST_TERM)
        return term;
    return (WscTerm){term.type, wsc_draft_obstruct(terms->draft, "its XPath would be too long"),
                     NULL};
}

static bool find_arithmetic(const WscExpr *expr, void *draft) {
    if (expr->kind >= WSC_EXPR_ADD && expr->kind <= WSC_EXPR_DIVIDE)
        wsc_draft_obstruct(draft, "engines differ in the digits of a computed value");
    return true;
}

WscTerm wsc_term(const WscTerms *terms, const WscExpr *expr) {
    wsc_expr_walk(expr, find_arithmetic, terms->draft);
    return term_of(terms, expr);
}

static const char *comparison(const WscTerms *terms, const WscExpr *first, const char *sign,
                              const WscExpr *second) {
    WscDraft *draft = terms->draft;
    WscTerm left = term_of(terms, first);
    WscTerm right = term_of(terms, second);
    const char *test = NULL;
    if (left.type == WSC_NUMBER || right.type == WSC_NUMBER) {
        left = as_number(draft, left);
        right = as_number(draft, right);
        test =
            wsc_arena_printf(draft->arena, "number(%s) %s number(%s)", left.text, sign, right.text);
    } else if (*sign == '=') {
        test = wsc_arena_printf(draft->arena, "%s = %s", left.text, right.text);
        /* What is absent reads as empty, so it fails against any other literal. */
        if (second->kind == WSC_EXPR_LITERAL && strcmp(right.text, "''") != 0)
            return test;
    } else {
        return wsc_draft_obstruct(draft, "XPath 1.0 cannot order texts (number() says that they "
                                         "are numbers)");
    }
    return wsc_term_and(draft, wsc_term_and(draft, left.present, right.present), test);
}

static const char *containment(const WscTerms *terms, const WscExpr *whole, const WscExpr *part) {
    WscDraft *draft = terms->draft;
    if (whole->kind == WSC_EXPR_LIST) {
        const char *any = "false()";
        for (int i = 0; i < whole->operand_count; i++) {
            const char *equal = comparison(terms, part, "=", whole->operands[i]);
            any = i == 0 ? equal : wsc_arena_printf(draft->arena, "%s or %s", any, equal);
        }
        return wsc_arena_printf(draft->arena, "(%s)", any);
    }
    WscTerm text = term_of(terms, whole);
    WscTerm piece = term_of(terms, part);
    return wsc_term_and(draft, wsc_term_and(draft, text.present, piece.present),
                        wsc_arena_printf(draft->arena, "contains(%s, %s)", text.text, piece.text));
}

static const char *connective(const WscTerms *terms, const WscExpr *expr, const char *word) {
    const char *all = wsc_term_holds(terms, expr->operands[0]);
    for (int i = 1; i < expr->operand_count; i++)
        all = wsc_arena_printf(terms->draft->arena, "%s %s %s", all, word,
                               wsc_term_holds(terms, expr->operands[i]));
    return wsc_arena_printf(terms->draft->arena, "(%s)", all);
}

static const char *truth(const WscTerms *terms, const WscExpr *expr) {
    WscDraft *draft = terms->draft;
    WscTerm term = term_of(terms, expr);
    if (term.type == WSC_NUMBER)
        return wsc_term_and(draft, term.present,
                            wsc_arena_printf(draft->arena, "number(%s) != 0", term.text));
    /* An empty element was still found. */
    const char *found = expr->kind == WSC_EXPR_XPATH
                            ? term.present
                            : wsc_arena_printf(draft->arena, "%s != ''", term.text);
    return wsc_term_and(
        draft, found,
        wsc_arena_printf(draft->arena, "%s != 'false' and %s != 'no'", term.text, term.text));
}

const char *wsc_term_holds(const WscTerms *terms, const WscExpr *expr) {
    static const char *const SIGNS[] = {
        [WSC_EXPR_EQUAL] = "=",   [WSC_EXPR_LESS] = "<",           [WSC_EXPR_LESS_EQUAL] = "<=",
        [WSC_EXPR_GREATER] = ">", [WSC_EXPR_GREATER_EQUAL] = ">=",
    };
    WscExpr *const *operands = expr->operands;
    switch (expr->kind) {
    case WSC_EXPR_NOT:
        return wsc_arena_printf(terms->draft->arena, "not(%s)", wsc_term_holds(terms, operands[0]));
    case WSC_EXPR_AND:
        return connective(terms, expr, "and");
    case WSC_EXPR_OR:
        return connective(terms, expr, "or");
    case WSC_EXPR_UNEQUAL:
        return wsc_arena_printf(terms->draft->arena, "not(%s)",
                                comparison(terms, operands[0], "=", operands[1]));
    case WSC_EXPR_EQUAL:
    case WSC_EXPR_LESS:
    case WSC_EXPR_LESS_EQUAL:
    case WSC_EXPR_GREATER:
    case WSC_EXPR_GREATER_EQUAL:
        return comparison(terms, operands[0], SIGNS[expr->kind], operands[1]);
    case WSC_EXPR_IN:
        return containment(terms, operands[1], operands[0]);
    case WSC_EXPR_CONTAINS:
        return containment(terms, operands[0], operands[1]);
    case WSC_EXPR_EXISTS: {
        const char *present = term_of(terms, operands[0]).present;
        return present ? present : "true()";
    }
    default:
        return truth(terms, expr);
    }
}

WscTerm wsc_term_of_template(const WscTerms *terms, const WscTemplate *template) {
    WscDraft *draft = terms->draft;
    WscTerm whole = {WSC_STRING, "''", NULL};
    for (int i = 0; i < template->part_count; i++) {
        const WscTemplatePart *part = &template->parts[i];
        WscTerm term = part->expr ? wsc_term(terms, part->expr)
                                  : (WscTerm){WSC_STRING, wsc_term_quote(draft, part->text), NULL};
        whole.text = i == 0
                         ? term.text
                         : wsc_arena_printf(draft->arena, "concat(%s, %s)", whole.text, term.text);
        whole.present = wsc_term_and(draft, whole.present, term.present);
    }
    return whole;
}
