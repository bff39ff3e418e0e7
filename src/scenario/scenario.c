/* Questions about a loaded scenario. */
#include "scenario/scenario.h"

#include <string.h>

void wsc_scenario_free(WscScenario *scenario) {
    if (scenario)
        wsc_arena_free(scenario->arena);
}

static int number_in(GHashTable *numbers, const char *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(numbers, name)) - 1;
}

int wsc_scenario_service(const WscScenario *scenario, const char *name) {
    return number_in(scenario->service_numbers, name);
}

int wsc_scenario_variable(const WscScenario *scenario, const char *name) {
    return number_in(scenario->variable_numbers, name);
}

int wsc_scenario_input(const WscScenario *scenario, const char *name) {
    return number_in(scenario->input_numbers, name);
}

int wsc_service_outcome(const WscService *service, const char *name) {
    for (int i = 0; i < service->outcome_count; i++)
        if (strcmp(service->outcomes[i].name, name) == 0)
            return i;
    return WSC_NONE;
}

int wsc_variable_value(const WscVariable *variable, const char *text) {
    if (variable->value_numbers)
        return number_in(variable->value_numbers, text);
    if (variable->values) {
        for (int i = 0; i < variable->value_count; i++)
            if (strcmp(variable->values[i], text) == 0)
                return i;
        return WSC_NONE;
    }
    char *end = NULL;
    gint64 number = g_ascii_strtoll(text, &end, 10);
    bool is_within = number >= variable->low && number < variable->low + variable->value_count;
    return end > text && !*end && is_within ? (int)(number - variable->low) : WSC_NONE;
}

json_object *wsc_variable_json(const WscVariable *variable, int index) {
    return variable->values ? json_object_new_string(variable->values[index])
                            : json_object_new_int(variable->low + index);
}

static json_object *variable_value(const void *owner, int variable, int index) {
    const WscScenario *scenario = owner;
    return wsc_variable_json(&scenario->variables[variable], index);
}

WscScope wsc_scenario_scope(const WscScenario *scenario, json_object *inputs,
                            const int32_t *values) {
    return (WscScope){
        .input = inputs, .values = values, .variable_value = variable_value, .owner = scenario};
}
