#include "run/identity.h"

#include "scenario/inputs.h"
#include "store/record.h"

#include <inttypes.h>
#include <string.h>

/* Version 7 of RFC 9562, with the fraction of the millisecond in its 12 spare bits. */
char *wsc_fresh_id(WscRandom *random) {
    uint64_t now = (uint64_t)g_get_real_time();
    uint64_t milliseconds = now / 1000;
    uint64_t word = wsc_random_word(random);
    return g_strdup_printf("%08" PRIx64 "-%04" PRIx64 "-7%03" PRIx64 "-%04" PRIx64 "-%012" PRIx64,
                           milliseconds >> 16, milliseconds & 0xffff, now % 1000 * 4096 / 1000,
                           0x8000 | word >> 50, word & 0xffffffffffff);
}

static json_object *public_inputs(const WscScenario *scenario, json_object *inputs) {
    if (!wsc_has_secret_inputs(scenario))
        return json_object_get(inputs);
    json_object *public = json_object_new_object();
    json_object_object_foreach(inputs, name, value) {
        if (!scenario->inputs[wsc_scenario_input(scenario, name)].secret)
            json_object_object_add(public, name, json_object_get(value));
    }
    return public;
}

static bool check_id(const char *id, size_t length, WscPlace place, WscDiags *diags) {
    if (!length)
        return wsc_error(diags, place, "the run's id is empty");
    if (length > WSC_MAX_RUN_ID)
        return wsc_error(diags, place, "the run's id is longer than %d bytes", WSC_MAX_RUN_ID);
    if (!g_utf8_validate_len(id, length, NULL))
        return wsc_error(diags, place, "the run's id is not UTF-8 text");
    for (size_t i = 0; i < length; i++)
        if (g_ascii_iscntrl(id[i]))
            return wsc_error(diags, place, "the run's id holds a control character");
    return true;
}

bool wsc_choose_id(const WscScenario *scenario, const char *given, json_object *inputs, char **id,
                   WscPlace place, WscDiags *diags) {
    *id = NULL;
    if (!given && !scenario->id)
        return true;
    g_autoptr(GString) text = g_string_new(given);
    if (!given) {
        g_autoptr(json_object) public = public_inputs(scenario, inputs);
        WscScope scope = wsc_scenario_scope(scenario, public, NULL);
        if (!wsc_template_fill(scenario->id, &scope, NULL, NULL, text, diags))
            return false;
    }
    if (!check_id(text->str, text->len, place, diags))
        return false;
    *id = g_strdup(text->str);
    return true;
}

bool wsc_take_id_field(const WscScenario *scenario, json_object *fields, char **id,
                       WscDiags *diags) {
    *id = NULL;
    g_autoptr(json_object) field = json_object_get(json_object_object_get(fields, "id"));
    int input = wsc_scenario_input(scenario, "id");
    if (input == WSC_NONE)
        json_object_object_del(fields, "id");
    if (!field || (input != WSC_NONE && (scenario->id || scenario->inputs[input].secret)))
        return true;
    if (json_object_is_type(field, json_type_string)) {
        size_t length = (size_t)json_object_get_string_len(field);
        if (!check_id(json_object_get_string(field), length, WSC_NOWHERE, diags))
            return false;
    } else if (!wsc_json_is_number(field)) {
        return wsc_error(diags, WSC_NOWHERE, "'id' must be text or a number");
    }
    *id = g_strdup(wsc_json_plain_text(field));
    return true;
}

bool wsc_has_secret_inputs(const WscScenario *scenario) {
    for (int i = 0; i < scenario->input_count; i++)
        if (scenario->inputs[i].secret)
            return true;
    return false;
}

char *wsc_stored_inputs(const WscScenario *scenario, json_object *inputs) {
    g_autoptr(json_object) public = public_inputs(scenario, inputs);
    return g_strdup(wsc_json_text(public));
}

static json_object *parse_stored(const char *stored) {
    json_object *inputs = NULL;
    wsc_json_read_back(stored, strlen(stored), &inputs);
    return inputs;
}

json_object *wsc_restored_inputs(const WscScenario *scenario, const char *stored,
                                 json_object *given, WscDiags *diags) {
    g_autoptr(json_object) inputs = parse_stored(stored);
    if (given && json_object_is_type(inputs, json_type_object)) {
        json_object_object_foreach(given, name, value) {
            json_object_object_add(inputs, name, json_object_get(value));
        }
    }
    return wsc_inputs_resolve(scenario, inputs, WSC_INPUTS_TYPED, WSC_NOWHERE, diags);
}

const char *wsc_differing_input(const WscScenario *scenario, const char *stored,
                                json_object *inputs) {
    g_autoptr(json_object) before = parse_stored(stored);
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        json_object *value = NULL;
        if (!json_object_object_get_ex(before, input->name, &value))
            value = input->default_value;
        if (!input->secret && !wsc_value_equal(value, json_object_object_get(inputs, input->name)))
            return input->name;
    }
    return NULL;
}
