#include "run/result.h"

#include <string.h>

static const char *const STATUS_NAMES[WSC_STATUS_COUNT] = {"goal", "gave_up", "invalid", "in_doubt",
                                                           "unfinished"};

const char *wsc_status_name(WscStatus status) {
    return STATUS_NAMES[status];
}

WscStatus wsc_status_of_ending(WscEnding ending) {
    if (ending == WSC_IN_DOUBT)
        return WSC_STATUS_IN_DOUBT;
    return ending == WSC_GOAL ? WSC_STATUS_GOAL : WSC_STATUS_GAVE_UP;
}

WscResult wsc_result_recalled(const WscRunRecord *record) {
    static const char COST[] = ",\"cost\":";
    WscResult result = {.id = record->id, .line = record->result, .recalled = true};
    while (result.status < WSC_STATUS_IN_DOUBT &&
           strcmp(record->status, STATUS_NAMES[result.status]) != 0)
        result.status++;
    /* Only the id and the status come earlier, and a quote in an id is escaped. */
    const char *cost = strstr(record->result, COST);
    result.cost = cost ? g_ascii_strtod(cost + strlen(COST), NULL) : 0;
    return result;
}

json_object *wsc_state_json(const WscScenario *scenario, const int32_t *values) {
    json_object *state = json_object_new_object();
    for (int i = 0; i < scenario->visible_count; i++)
        json_object_object_add(state, scenario->variables[i].name,
                               wsc_variable_json(&scenario->variables[i], values[i]));
    return state;
}

static json_object *everything_saved(const WscScenario *scenario, json_object *saved) {
    json_object *output = json_object_new_object();
    for (int i = 0; i < scenario->saved_count; i++) {
        const char *name = scenario->saved_names[i];
        json_object_object_add(output, name, json_object_get(json_object_object_get(saved, name)));
    }
    return output;
}

json_object *wsc_output_json(const WscScenario *scenario, const WscScope *scope,
                             const WscSecrets *secrets) {
    g_autoptr(json_object) output = NULL;
    if (scenario->output) {
        /* What fails here, such as a key that was never saved, leaves the output null. */
        g_autoptr(WscDiags) ignored = wsc_diags_new();
        wsc_json_template_fill(scenario->output, scope, true, &output, ignored);
    } else {
        output = everything_saved(scenario, scope->saved);
    }
    return wsc_secrets_hide_json(secrets, scope->input, output);
}

static GString *open_line(const WscResult *result) {
    GString *line = g_string_sized_new(400);
    g_string_append(line, "{\"id\":");
    if (result->id)
        wsc_json_append_string(line, result->id);
    else
        g_string_append(line, "null");
    g_string_append(line, ",\"status\":\"");
    g_string_append(line, STATUS_NAMES[result->status]);
    g_string_append(line, "\",\"cost\":");
    /* Twelve digits hide the binary dust of sums such as 0.1 + 0.2. */
    char cost[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(line, g_ascii_formatd(cost, sizeof cost, "%.12g", result->cost));
    return g_string_append(line, ",\"steps\":[");
}

static char *close_line(GString *line, const WscResult *result, const char *state,
                        const char *output) {
    g_string_append(line, "],\"state\":");
    g_string_append(line, state);
    g_string_append(line, ",\"output\":");
    g_string_append(line, output);
    if (result->problem) {
        g_string_append(line, ",\"error\":");
        wsc_json_append_string(line, result->problem);
    }
    return g_string_free(g_string_append_c(line, '}'), false);
}

char *wsc_result_line(const WscResult *result, const WscRun *run, json_object *inputs,
                      const WscSecrets *secrets) {
    const WscPosition *position = wsc_run_position(run);
    const WscScenario *scenario = position->model->scenario;
    GString *line = open_line(result);
    int count = 0;
    const WscStep *steps = wsc_run_steps(run, &count);
    for (int i = 0; i < count; i++) {
        const WscService *service = &scenario->services[steps[i].service];
        g_string_append(line, i ? ",{\"service\":" : "{\"service\":");
        wsc_json_append_string(line, service->name);
        g_string_append(line, ",\"outcome\":");
        wsc_json_append_string(line, service->outcomes[steps[i].outcome].name);
        g_string_append_c(line, '}');
    }
    WscScope scope = wsc_scenario_scope(scenario, inputs, position->values);
    scope.saved = wsc_run_saved(run);
    scope.env = wsc_secrets_env(secrets);
    scope.run_id = result->id;
    g_autoptr(json_object) state = wsc_state_json(scenario, position->values);
    g_autoptr(json_object) output = wsc_output_json(scenario, &scope, secrets);
    return close_line(line, result, wsc_json_text(state), wsc_json_text(output));
}

char *wsc_refusal_line(const WscResult *result) {
    return close_line(open_line(result), result, "{}", "{}");
}

char *wsc_numbered_line(const char *line, int number) {
    return g_strdup_printf("%.*s,\"line\":%d}", (int)strlen(line) - 1, line, number);
}

char *wsc_pending_line(const char *id, const char *state) {
    GString *line = g_string_new("{\"id\":");
    wsc_json_append_string(line, id);
    g_string_append_printf(line, ",\"status\":\"%s\"}", state);
    return g_string_free(line, false);
}
