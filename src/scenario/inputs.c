#include "scenario/inputs.h"

#include "scenario/loader.h"

#include <math.h>

enum { LONGEST_SHOWN_VALUE = 60 };

bool wsc_report_unknown_input(const WscScenario *scenario, const char *name, WscPlace place,
                              WscDiags *diags) {
    wsc_error(diags, place, "unknown input '%s'", name);
    if (scenario->input_count == 0)
        return wsc_hint(diags, "the scenario declares no inputs");
    return wsc_hint_among(diags, name, scenario->inputs, scenario->input_count);
}

/* Spreadsheets write whole numbers as 3.0. */
static json_object *as_integer(json_object *number) {
    if (!strpbrk(wsc_json_text(number), ".eE"))
        return json_object_get(number);
    double value = json_object_get_double(number);
    return value == floor(value) && fabs(value) < 0x1p53 ? wsc_json_number(value) : NULL;
}

static json_object *as_number(json_object *value, bool is_text, bool is_integer) {
    if (!is_text && !wsc_json_is_number(value))
        return NULL;
    g_auto(WscValue) number = wsc_value_number(value);
    if (!number.json || !isfinite(json_object_get_double(number.json)))
        return NULL;
    return is_integer ? as_integer(number.json) : json_object_get(number.json);
}

static json_object *as_boolean(json_object *value, bool is_text) {
    static const char *const words[] = {"false", "true", "no", "yes", "0", "1"};
    if (!is_text)
        return json_object_is_type(value, json_type_boolean) ? json_object_get(value) : NULL;
    g_autofree char *word = g_strstrip(g_strdup(json_object_get_string(value)));
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return json_object_new_boolean(i % 2 == 1);
    return NULL;
}

/* A number keeps its digits, so nothing is lost when it is given for text. */
static json_object *as_string(json_object *value) {
    if (wsc_json_is_number(value))
        return json_object_new_string(wsc_json_text(value));
    bool is_valid =
        json_object_is_type(value, json_type_string) &&
        g_utf8_validate_len(json_object_get_string(value), json_object_get_string_len(value), NULL);
    return is_valid ? json_object_get(value) : NULL;
}

static bool report_type(const WscInput *input, json_object *value, WscPlace place,
                        WscDiags *diags) {
    static const char *const due[] = {
        [WSC_STRING] = "UTF-8 text",     [WSC_INTEGER] = "an integer", [WSC_NUMBER] = "a number",
        [WSC_BOOLEAN] = "true or false", [WSC_JSON] = "JSON",
    };
    g_autofree char *shown = g_utf8_make_valid(wsc_json_text(value), -1);
    if (input->secret || strlen(shown) > LONGEST_SHOWN_VALUE)
        return wsc_error(diags, place, "input '%s' must be %s", input->name, due[input->type]);
    wsc_error(diags, place, "input '%s' must be %s, not %s", input->name, due[input->type], shown);
    g_autoptr(json_object) number = as_number(value, true, false);
    bool is_numeric = input->type == WSC_INTEGER || input->type == WSC_NUMBER;
    if (is_numeric && number && strpbrk(shown, ".eE") && input->type == WSC_INTEGER)
        wsc_hint(diags, "to allow decimals, declare it with type: number");
    else if (is_numeric && number)
        wsc_hint(diags, "leave out the quotes");
    else if (is_numeric && strchr(shown, ','))
        wsc_hint(diags, "write decimals with a point, and no separator between thousands");
    return false;
}

bool wsc_input_convert(const WscInput *input, json_object *value, bool is_text, WscPlace place,
                       json_object **converted, WscDiags *diags) {
    switch (input->type) {
    case WSC_STRING:
        *converted = as_string(value);
        break;
    case WSC_INTEGER:
    case WSC_NUMBER:
        *converted = as_number(value, is_text, input->type == WSC_INTEGER);
        break;
    case WSC_BOOLEAN:
        *converted = as_boolean(value, is_text);
        break;
    case WSC_JSON:
        *converted = is_text ? NULL : json_object_get(value);
        if (is_text && wsc_json_parse(json_object_get_string(value),
                                      json_object_get_string_len(value), converted, NULL))
            return true;
        break;
    }
    return *converted || report_type(input, value, place, diags);
}

static bool resolve(const WscInput *input, json_object *value, WscInputFlags flags, WscPlace place,
                    json_object *resolved, WscDiags *diags) {
    bool is_text = flags & WSC_INPUTS_TEXT && json_object_is_type(value, json_type_string);
    bool is_blank = is_text && input->type != WSC_STRING && !*json_object_get_string(value);
    bool is_spared = flags & WSC_INPUTS_PARTIAL && input->required && !input->shapes_plan;
    json_object *converted = NULL;
    if (value && !is_blank) {
        if (!wsc_input_convert(input, value, is_text, place, &converted, diags))
            return false;
    } else if (flags & WSC_INPUTS_ONLY_GIVEN || is_spared) {
        return true;
    } else if (!input->required) {
        converted = json_object_get(input->default_value);
    } else {
        wsc_error(diags, place, "input '%s' is missing", input->name);
        if (flags & WSC_INPUTS_PARTIAL)
            wsc_hint(diags, "the plan depends on it: add -i %s=VALUE", input->name);
        else if (flags & WSC_INPUTS_TEXT && !place.file)
            wsc_hint(diags, "give it as %s=VALUE", input->name);
        return false;
    }
    json_object_object_add_ex(resolved, input->name, converted, JSON_C_OBJECT_ADD_KEY_IS_NEW);
    return true;
}

json_object *wsc_inputs_resolve(const WscScenario *scenario, json_object *given,
                                WscInputFlags flags, WscPlace place, WscDiags *diags) {
    if (given && !json_object_is_type(given, json_type_object)) {
        wsc_error(diags, place, "the inputs must be a JSON object");
        return NULL;
    }
    bool valid = true;
    if (given) {
        json_object_iter member;
        json_object_object_foreachC(given, member) {
            if (wsc_scenario_input(scenario, member.key) == WSC_NONE)
                valid = wsc_report_unknown_input(scenario, member.key, place, diags);
        }
    }
    g_autoptr(json_object) resolved = json_object_new_object();
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        json_object *value = json_object_object_get(given, input->name);
        valid &= resolve(input, value, flags, place, resolved, diags);
    }
    return valid ? g_steal_pointer(&resolved) : NULL;
}
