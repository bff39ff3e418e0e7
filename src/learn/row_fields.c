#include "learn/row_fields.h"

#include "base/text.h"
#include "learn/estimate.h"
#include "learn/teach.h"

#include <string.h>

static const char input_prefix[] = "input.";

void wsc_add_column(GArray *columns, const WscScenario *scenario, WscColumn column) {
    for (guint i = 0; i < columns->len; i++) {
        if (strcmp(g_array_index(columns, WscColumn, i).name, column.name) == 0)
            return;
    }
    column.name = wsc_arena_text(scenario->arena, column.name);
    g_array_append_val(columns, column);
}

void wsc_add_input_columns(GArray *columns, const WscScenario *scenario) {
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        bool numeric = input->type == WSC_NUMBER || input->type == WSC_INTEGER;
        g_autofree char *full_name = g_strconcat(input_prefix, input->name, NULL);
        wsc_add_column(columns, scenario, (WscColumn){input->name, false, numeric});
        wsc_add_column(columns, scenario, (WscColumn){full_name, false, numeric});
    }
}

bool wsc_visit_rows(const char *path, const GArray *columns, WscRowVisitor *visit, void *data,
                    WscDiags *diags) {
    size_t errors = wsc_diags_errors(diags);
    g_autoptr(WscRows) rows =
        wsc_rows_open(path, &g_array_index(columns, WscColumn, 0), (int)columns->len, diags);
    WscRow row;
    while (rows && wsc_diags_errors(diags) - errors < WSC_MAX_DIAGS &&
           wsc_rows_next(rows, true, &row, diags) == WSC_ROWS_ROW) {
        if (row.fault)
            wsc_error(diags, row.place, "%s", row.fault);
        else
            visit(&row, data, diags);
    }
    return wsc_diags_errors(diags) == errors;
}

const char *wsc_row_text(const WscRow *row, const char *column) {
    json_object *cell = json_object_object_get(row->fields, column);
    return cell ? wsc_json_plain_text(cell) : NULL;
}

json_object *wsc_row_inputs(const WscRow *row, const WscScenario *scenario, const GArray *columns,
                            guint first_input_column) {
    json_object *inputs = json_object_new_object();
    for (guint i = first_input_column; i < columns->len; i++) {
        const char *column = g_array_index(columns, WscColumn, i).name;
        const char *name =
            column + (g_str_has_prefix(column, input_prefix) ? strlen(input_prefix) : 0);
        json_object *cell = json_object_object_get(row->fields, column);
        if (cell && wsc_scenario_input(scenario, name) != WSC_NONE)
            json_object_object_add(inputs, name, json_object_get(cell));
    }
    return inputs;
}

bool wsc_row_seconds(const WscRow *row, const char *column, double *value, WscDiags *diags) {
    const char *text = wsc_row_text(row, column);
    if (!text ||
        ((wsc_parse_number(text, value) || wsc_parse_duration(text, value)) && *value >= 0))
        return true;
    wsc_error(diags, row->place, "%s '%s' is not a duration", column, text);
    return wsc_hint(diags, "write seconds, such as 0.25, or a unit, such as 250ms");
}

bool wsc_row_amount(const WscRow *row, const char *column, double *value, WscDiags *diags) {
    const char *text = wsc_row_text(row, column);
    if (!text || (wsc_parse_number(text, value) && *value >= 0))
        return true;
    return wsc_error(diags, row->place, "%s '%s' is not a number from 0 up", column, text);
}

int wsc_find_service(const WscScenario *scenario, const char *name, WscPlace place,
                     WscDiags *diags) {
    int service = wsc_scenario_service(scenario, name);
    if (service == WSC_NONE) {
        wsc_error(diags, place, "the scenario has no service '%s'", name);
        wsc_hint_among(diags, name, scenario->services, (size_t)scenario->service_count);
    }
    return service;
}

int wsc_find_outcome(const WscService *service, const char *name, WscPlace place, WscDiags *diags) {
    int outcome = wsc_service_outcome(service, name);
    if (outcome == WSC_NONE) {
        wsc_error(diags, place, "service '%s' has no outcome '%s'", service->name, name);
        wsc_hint_among(diags, name, service->outcomes, (size_t)service->outcome_count);
    }
    return outcome;
}

int wsc_find_value(const WscVariable *variable, const char *text, WscPlace place, WscDiags *diags) {
    int value = wsc_variable_value(variable, text);
    if (value == WSC_NONE) {
        wsc_error(diags, place, "variable '%s' has no value '%s'", variable->name, text);
        if (variable->values)
            wsc_hint_spelling(diags, text, variable->values, (size_t)variable->value_count);
    }
    return value;
}

static bool any_odds_read(const WscScenario *scenario, const char *input) {
    WscSought sought = {.input = input};
    for (int s = 0; s < scenario->service_count; s++) {
        if (wsc_odds_read(&scenario->services[s], sought) ||
            wsc_amount_reads(&scenario->services[s].availability, sought))
            return true;
    }
    return false;
}

static json_object *stand_in(const WscInput *input, WscInputFlags flags) {
    bool as_text = (flags & WSC_INPUTS_TEXT) || input->type == WSC_STRING;
    if (input->type == WSC_BOOLEAN)
        return as_text ? json_object_new_string("true") : json_object_new_boolean(true);
    return as_text ? json_object_new_string("1") : json_object_new_int(1);
}

json_object *wsc_inputs_for_odds(const WscScenario *scenario, json_object *given,
                                 WscInputFlags flags, WscPlace place, WscDiags *diags) {
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        if (input->required && input->shapes_plan &&
            !json_object_object_get_ex(given, input->name, NULL) &&
            !wsc_input_keys_learning(scenario, i) && !any_odds_read(scenario, input->name))
            json_object_object_add(given, input->name, stand_in(input, flags));
    }
    json_object *inputs =
        wsc_inputs_resolve(scenario, given, flags | WSC_INPUTS_PARTIAL, place, diags);
    for (int i = 0; inputs && i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        if (!input->shapes_plan && !json_object_object_get_ex(given, input->name, NULL))
            json_object_object_del(inputs, input->name);
    }
    return inputs;
}
