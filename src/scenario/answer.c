/* One outcome as the file declares it: its chance, its test of the reply, and what it changes. */
#include "scenario/loader.h"

#include <math.h>

static void read_range_value(WscLoader *loader, const WscTree *node, const WscVariable *variable,
                             WscAssignment *set) {
    set->value = node->kind == WSC_SCALAR ? wsc_variable_value(variable, node->text) : WSC_NONE;
    if (set->value != WSC_NONE)
        return;
    set->value = 0;
    set->expr = wsc_read_expr(loader, node, WSC_IN_SET);
    double number = 0;
    if (set->expr && set->expr->kind == WSC_EXPR_LITERAL &&
        (!wsc_expr_number(set->expr, &(WscScope){0}, &number) || number != floor(number)))
        wsc_report_unknown_value(loader, variable, node->text, node->place);
}

static WscAssignment read_assignment(WscLoader *loader, const WscPair *pair) {
    const WscScenario *scenario = loader->scenario;
    const WscTree *node = &pair->value;
    WscAssignment set = {.place = pair->key.place,
                         .variable = wsc_scenario_variable(scenario, pair->key.text)};
    if (set.variable == WSC_NONE) {
        wsc_error(loader->diags, set.place, "unknown variable '%s'", pair->key.text);
        wsc_hint_variables(loader, pair->key.text);
        return set;
    }
    const WscVariable *variable = &scenario->variables[set.variable];
    if (variable->value_count == 0)
        return set;
    if (node->kind == WSC_MAPPING && set.variable >= scenario->visible_count) {
        set.distribution = wsc_read_distribution(loader, node, variable, WSC_CHANCE);
    } else if (node->kind == WSC_MAPPING) {
        wsc_error(loader->diags, node->place, "only a hidden variable can be set by chance");
        wsc_hint(loader->diags, "give each value of %s an outcome of its own", variable->name);
    } else if (!variable->values) {
        read_range_value(loader, node, variable, &set);
    } else if (wsc_peek_text(loader, node, "a value")) {
        set.value = wsc_variable_value(variable, node->text);
        if (set.value == WSC_NONE)
            wsc_report_unknown_value(loader, variable, node->text, node->place);
    }
    return set;
}

static void read_sets(WscLoader *loader, const WscTree *node, WscAnswer *answer) {
    answer->set_count = wsc_read_pair_count(loader, node, "variables and their new values");
    if (answer->set_count == 0)
        return;
    WscAssignment *sets = wsc_arena_new0(loader->arena, WscAssignment, answer->set_count);
    for (int i = 0; i < answer->set_count; i++)
        sets[i] = read_assignment(loader, &node->pairs[i]);
    answer->sets = sets;
}

static void read_saves(WscLoader *loader, const WscTree *node, WscAnswer *answer) {
    answer->save_count = wsc_read_pair_count(loader, node, "names and what to save under them");
    if (answer->save_count == 0)
        return;
    WscSave *saves = wsc_arena_new0(loader->arena, WscSave, answer->save_count);
    for (int i = 0; i < answer->save_count; i++) {
        const char *name = wsc_read_identifier(loader, &node->pairs[i].key, "a saved value");
        saves[i].name = wsc_name_set_add(&loader->saved, name, loader->arena);
        saves[i].expr = wsc_read_expr(loader, &node->pairs[i].value, WSC_IN_REPLY);
    }
    answer->saves = saves;
}

static json_object *read_example_headers(WscLoader *loader, const WscTree *node) {
    json_object *headers =
        wsc_arena_adopt(loader->arena, json_object_new_object(), wsc_json_release);
    int count = wsc_read_pair_count(loader, node, "headers");
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_ascii_strdown(node->pairs[i].key.text, -1);
        const char *value = wsc_peek_text(loader, &node->pairs[i].value, "a header's value");
        wsc_check_header(loader, &node->pairs[i]);
        if (value)
            json_object_object_add(headers, name, json_object_new_string(value));
    }
    return headers;
}

static const WscExample *read_example(WscLoader *loader, const WscTree *node) {
    enum { STATUS, HEADERS, BODY, KEY_COUNT };
    static const char *const keys[] = {"status", "headers", "body", NULL};
    if (!node)
        return NULL;
    const WscTree *found[KEY_COUNT] = {0};
    wsc_read_keys(loader, node, "an example", keys, found);
    WscExample *example = wsc_arena_new0(loader->arena, WscExample, 1);
    example->place = node->place;
    example->status = wsc_read_count(loader, found[STATUS], 200, 200);
    if (found[STATUS] && example->status > 599)
        wsc_expected(loader, found[STATUS], "an HTTP status from 200 to 599");
    example->headers = read_example_headers(loader, found[HEADERS]);
    if (!found[BODY] || found[BODY]->kind == WSC_SCALAR) {
        example->body = wsc_arena_text(loader->arena, found[BODY] ? found[BODY]->text : "");
        return example;
    }
    g_autoptr(json_object) body = wsc_tree_json(found[BODY]);
    example->body = wsc_arena_text(loader->arena, wsc_json_text(body));
    if (!json_object_object_get_ex(example->headers, "content-type", NULL))
        json_object_object_add(example->headers, "content-type",
                               json_object_new_string("application/json"));
    return example;
}

static WscAnswer named_answer(WscLoader *loader, const WscTree *key) {
    const char *name = wsc_read_name(loader, key, "an outcome's name");
    return (WscAnswer){.name = name ? name : "", .place = key->place};
}

/* A bare number would hold for every 2xx reply and for no other, whichever it names. */
static const WscExpr *read_match(WscLoader *loader, const WscTree *node) {
    const WscExpr *match = wsc_read_condition(loader, node, WSC_IN_REPLY);
    if (match && wsc_json_is_number(match->value)) {
        wsc_expected(loader, node, "a condition on the reply");
        wsc_hint(loader->diags, "type status == %s", node->text);
    }
    return match;
}

WscAnswer wsc_read_answer(WscLoader *loader, const WscPair *outcome) {
    enum { P, MATCH, SET, COST, SAVE, BILLED, EXAMPLE, DESCRIPTION, KEY_COUNT };
    static const char *const keys[] = {"p",      "match",   "set",         "cost", "save",
                                       "billed", "example", "description", NULL};
    const WscTree *found[KEY_COUNT] = {0};
    WscAnswer answer = named_answer(loader, &outcome->key);
    wsc_read_keys(loader, &outcome->value, "an outcome", keys, found);
    answer.description = wsc_read_description(loader, found[DESCRIPTION]);
    answer.p = wsc_read_amount(loader, found[P], WSC_CHANCE);
    answer.match = read_match(loader, found[MATCH]);
    read_sets(loader, found[SET], &answer);
    answer.cost = wsc_read_amount(loader, found[COST], WSC_COST);
    read_saves(loader, found[SAVE], &answer);
    answer.billed = wsc_read_expr(loader, found[BILLED], WSC_IN_REPLY);
    answer.example = read_example(loader, found[EXAMPLE]);
    return answer;
}

/* A run starts at value 0, which therefore cannot stand for a doubt. */
static void check_doubt(WscLoader *loader, const WscAnswer *answer) {
    for (int i = 0; i < answer->set_count; i++)
        if (answer->sets[i].variable < loader->scenario->visible_count &&
            answer->sets[i].value != 0)
            return;
    wsc_error(loader->diags, answer->place,
              "in_doubt must set a value that stands for the doubt, and not a variable's first");
    wsc_hint(loader->diags,
             "type set: {charge: unsure}, say, and add a service whose when requires "
             "that; or leave in_doubt out, and it ends the run");
}

WscAnswer wsc_read_built_in_answer(WscLoader *loader, const WscPair *outcome, bool *again) {
    enum { SET, COST, DESCRIPTION, AGAIN, KEY_COUNT };
    bool is_error = wsc_same_text(outcome->key.text, "error");
    const char *const keys[] = {"set", "cost", "description", is_error ? "again" : NULL, NULL};
    const WscTree *found[KEY_COUNT] = {0};
    WscAnswer answer = named_answer(loader, &outcome->key);
    wsc_read_keys(loader, &outcome->value,
                  is_error ? "the built-in outcome error" : "the built-in outcome in_doubt", keys,
                  found);
    answer.description = wsc_read_description(loader, found[DESCRIPTION]);
    read_sets(loader, found[SET], &answer);
    answer.cost = wsc_read_amount(loader, found[COST], WSC_COST);
    *again = wsc_read_flag(loader, found[AGAIN], *again);
    if (!is_error)
        check_doubt(loader, &answer);
    return answer;
}
