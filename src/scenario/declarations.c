/* The names that a scenario declares: inputs, variables and hidden variables. */
#include "scenario/loader.h"

#include <stdlib.h>

enum { FEW_VALUES = 8 };

static WscInputType type_of(json_object *value) {
    switch (json_object_get_type(value)) {
    case json_type_null:
    case json_type_string:
        return WSC_STRING;
    case json_type_boolean:
        return WSC_BOOLEAN;
    case json_type_int:
    case json_type_double:
        return strpbrk(wsc_json_text(value), ".eE") ? WSC_NUMBER : WSC_INTEGER;
    default:
        return WSC_JSON;
    }
}

static WscInput read_input(WscLoader *loader, const WscPair *pair) {
    enum { DEFAULT, TYPE, SECRET, DESCRIPTION, KEY_COUNT };
    static const char *const keys[] = {"default", "type", "secret", "description", NULL};
    const WscTree *node = &pair->value;
    const WscTree *found[KEY_COUNT] = {0};
    WscInput input = {.name = wsc_read_identifier(loader, &pair->key, "an input"),
                      .place = pair->key.place};
    wsc_read_keys(loader, node, "an input", keys, found);
    if (node->kind == WSC_SCALAR && !wsc_tree_is_null(node))
        wsc_hint(loader->diags, "type %s: {%s: %s}", input.name,
                 g_strv_contains(wsc_input_type_names, node->text) ? "type" : "default",
                 node->text);

    g_autoptr(json_object) given = found[DEFAULT] ? wsc_tree_json(found[DEFAULT]) : NULL;
    input.description = wsc_read_description(loader, found[DESCRIPTION]);
    input.type = wsc_read_choice(loader, found[TYPE], wsc_input_type_names, type_of(given));
    input.secret = wsc_read_flag(loader, found[SECRET], false);
    input.required = !found[DEFAULT];
    if (given && found[DEFAULT]) {
        bool is_text = found[DEFAULT]->kind == WSC_SCALAR && input.type != WSC_JSON;
        if (is_text && !wsc_peek_text(loader, found[DEFAULT], "a default"))
            return input;
        g_autoptr(json_object) text = is_text ? json_object_new_string(found[DEFAULT]->text) : NULL;
        wsc_input_convert(&input, is_text ? text : given, is_text, found[DEFAULT]->place,
                          &input.default_value, loader->diags);
        wsc_arena_adopt(loader->arena, input.default_value, wsc_json_release);
    }
    return input;
}

void wsc_read_inputs(WscLoader *loader, const WscTree *node) {
    WscScenario *scenario = loader->scenario;
    scenario->input_count = wsc_read_pair_count(loader, node, "inputs");
    scenario->inputs = loader->inputs =
        wsc_arena_new0(loader->arena, WscInput, scenario->input_count);
    for (int i = 0; i < scenario->input_count; i++) {
        loader->inputs[i] = read_input(loader, &node->pairs[i]);
        g_hash_table_insert(scenario->input_numbers, (char *)loader->inputs[i].name,
                            GINT_TO_POINTER(i + 1));
    }
}

/* The values are a list's items, or a mapping's keys. */
static void read_values(WscLoader *loader, const WscTree *node, WscVariable *variable) {
    const char **values = wsc_arena_new0(loader->arena, const char *, node->count);
    variable->values = values;
    if (node->count > FEW_VALUES)
        variable->value_numbers =
            wsc_arena_adopt(loader->arena, g_hash_table_new(g_str_hash, g_str_equal),
                            (GDestroyNotify)g_hash_table_unref);
    for (int i = 0; i < node->count; i++) {
        const WscTree *item = node->kind == WSC_LIST ? &node->items[i] : &node->pairs[i].key;
        const char *value = wsc_read_name(loader, item, "a value");
        if (value && wsc_variable_value(variable, value) != WSC_NONE) {
            wsc_error(loader->diags, item->place, "%s has the value '%s' twice", variable->name,
                      value);
        } else if (value) {
            values[variable->value_count++] = value;
            if (variable->value_numbers)
                g_hash_table_insert(variable->value_numbers, (char *)value,
                                    GINT_TO_POINTER(variable->value_count));
        }
    }
}

static bool parse_range(const char *text, gint64 *low, gint64 *high) {
    enum { LARGEST = 1000 * 1000 * 1000 };
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    return g_strv_length(ends) == 2 &&
           g_ascii_string_to_signed(g_strstrip(ends[0]), 10, -LARGEST, LARGEST, low, NULL) &&
           g_ascii_string_to_signed(g_strstrip(ends[1]), 10, -LARGEST, LARGEST, high, NULL);
}

static void read_visible(WscLoader *loader, const WscTree *node, WscVariable *variable) {
    gint64 low = 0;
    gint64 high = 0;
    if (node->kind == WSC_LIST && node->count > 0) {
        read_values(loader, node, variable);
        if (variable->value_count == 1 && parse_range(variable->values[0], &low, &high)) {
            wsc_error(loader->diags, node->place, "a range is written without brackets");
            wsc_hint(loader->diags, "type %s: %s", variable->name, variable->values[0]);
            variable->value_count = 0;
        }
    } else if (node->kind != WSC_SCALAR || !parse_range(node->text, &low, &high)) {
        wsc_error(loader->diags, node->place, "%s needs a list of values or a range",
                  variable->name);
        wsc_hint(loader->diags, "type [no, yes] or 0..5; the first value is the initial one");
    } else if (high < low) {
        wsc_error(loader->diags, node->place, "a range runs from low to high");
    } else if (high - low >= WSC_MAX_RANGE_VALUES) {
        wsc_error(loader->diags, node->place, "the range passes the limit of %d steps",
                  WSC_MAX_RANGE_VALUES - 1);
    } else {
        variable->low = (int)low;
        variable->value_count = (int)(high - low + 1);
    }
}

static void read_hidden(WscLoader *loader, const WscTree *node, WscVariable *variable) {
    int stated = loader->stated ? wsc_scenario_variable(loader->stated, variable->name) : WSC_NONE;
    if (wsc_tree_pair_count(node) == 0) {
        wsc_error(loader->diags, node->place, "%s needs a chance for each of its values",
                  variable->name);
        wsc_hint(loader->diags, "type %s: {good: 70%%, bad: 30%%}", variable->name);
    } else if (stated == WSC_NONE) {
        read_values(loader, node, variable);
    } else {
        /* A world may list the values in another order, or leave some out. */
        *variable = loader->stated->variables[stated];
    }
}

static void declare(WscLoader *loader, const WscTree *key, WscVariable *variable) {
    WscScenario *scenario = loader->scenario;
    variable->name = wsc_read_identifier(loader, key, "a variable");
    variable->place = key->place;
    int earlier = wsc_scenario_variable(scenario, variable->name);
    if (wsc_is_keyword(variable->name) || strcmp(variable->name, "else") == 0)
        wsc_error(loader->diags, key->place,
                  "'%s' is a word of the language, and cannot name a "
                  "variable",
                  variable->name);
    if (earlier != WSC_NONE)
        wsc_error(loader->diags, key->place, "%s is both visible, on line %d, and hidden",
                  variable->name, scenario->variables[earlier].place.line);
    g_hash_table_insert(scenario->variable_numbers, (char *)variable->name,
                        GINT_TO_POINTER(++scenario->variable_count));
}

void wsc_read_variables(WscLoader *loader, const WscTree *visible, const WscTree *hidden) {
    WscScenario *scenario = loader->scenario;
    int visible_count = wsc_read_pair_count(loader, visible, "variables");
    int hidden_count = wsc_read_pair_count(loader, hidden, "hidden variables");
    WscVariable *variables =
        wsc_arena_new0(loader->arena, WscVariable, visible_count + hidden_count);
    scenario->variables = variables;
    scenario->visible_count = visible_count;
    for (int i = 0; i < visible_count; i++) {
        declare(loader, &visible->pairs[i].key, &variables[i]);
        read_visible(loader, &visible->pairs[i].value, &variables[i]);
    }
    for (int i = 0; i < hidden_count; i++) {
        WscVariable *variable = &variables[visible_count + i];
        const WscTree *prior = &hidden->pairs[i].value;
        declare(loader, &hidden->pairs[i].key, variable);
        read_hidden(loader, prior, variable);
        if (variable->value_count > 0)
            variable->prior = wsc_read_distribution(loader, prior, variable, WSC_PRIOR);
    }
}
