#include "run/recording.h"

#include "learn/row_fields.h"

#include <math.h>

typedef struct {
    const WscScenario *scenario;
    json_object *given;
    GArray *columns;
    guint first_input_column;
    GPtrArray *measures; /* the names of each service's two columns */
    GArray *runs;
} Reader;

static json_object *read_inputs(const Reader *reader, const WscRow *row, WscDiags *diags) {
    g_autoptr(json_object) own =
        wsc_row_inputs(row, reader->scenario, reader->columns, reader->first_input_column);
    g_autoptr(json_object) texts = json_object_new_object();
    json_object_object_foreach(reader->given, name, text) {
        json_object_object_add(texts, name, json_object_get(text));
    }
    json_object_object_foreach(own, own_name, value) {
        bool is_json =
            reader->scenario->inputs[wsc_scenario_input(reader->scenario, own_name)].type ==
            WSC_JSON;
        json_object_object_add(texts, own_name,
                               json_object_new_string(is_json && !row->is_text
                                                          ? wsc_json_text(value)
                                                          : wsc_json_plain_text(value)));
    }
    return wsc_inputs_resolve(reader->scenario, texts, WSC_INPUTS_TEXT | WSC_INPUTS_PARTIAL,
                              row->place, diags);
}

static bool read_answer(const Reader *reader, const WscRow *row, int number,
                        WscRecordedAnswer *answer, WscDiags *diags) {
    const WscService *service = &reader->scenario->services[number];
    const char *name = wsc_row_text(row, service->name);
    *answer = (WscRecordedAnswer){
        name ? wsc_find_outcome(service, name, row->place, diags) : WSC_NONE, NAN, NAN};
    return (!name || answer->outcome != WSC_NONE) &&
           wsc_row_seconds(row, reader->measures->pdata[2 * number], &answer->latency, diags) &&
           wsc_row_amount(row, reader->measures->pdata[2 * number + 1], &answer->billed, diags);
}

static bool read_run(const WscRow *row, void *data, WscDiags *diags) {
    Reader *reader = data;
    const WscScenario *scenario = reader->scenario;
    WscRecordedRun run = {
        read_inputs(reader, row, diags),
        wsc_arena_new0(scenario->arena, WscRecordedAnswer, scenario->service_count),
        wsc_arena_new0(scenario->arena, int32_t, scenario->variable_count)};
    if (!run.inputs)
        return false;
    wsc_arena_adopt(scenario->arena, run.inputs, wsc_json_release);
    for (int s = 0; s < scenario->service_count; s++) {
        if (!read_answer(reader, row, s, &run.answers[s], diags))
            return false;
    }
    for (int v = 0; v < scenario->variable_count; v++) {
        const char *text =
            v < scenario->visible_count ? NULL : wsc_row_text(row, scenario->variables[v].name);
        run.hidden[v] =
            text ? wsc_find_value(&scenario->variables[v], text, row->place, diags) : WSC_NONE;
    }
    g_array_append_val(reader->runs, run);
    return true;
}

static void release_array(void *array) {
    g_array_unref(array);
}

const GArray *wsc_recording_read(const WscScenario *scenario, const char *path, json_object *given,
                                 WscDiags *diags) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(WscColumn));
    g_autoptr(GPtrArray) measures = g_ptr_array_new_with_free_func(g_free);
    for (int s = 0; s < scenario->service_count; s++) {
        const char *name = scenario->services[s].name;
        wsc_add_column(columns, scenario, (WscColumn){.name = name});
        g_ptr_array_add(measures, g_strconcat(name, ".latency", NULL));
        g_ptr_array_add(measures, g_strconcat(name, ".billed", NULL));
    }
    for (guint i = 0; i < measures->len; i++)
        wsc_add_column(columns, scenario, (WscColumn){measures->pdata[i], false, true});
    for (int v = scenario->visible_count; v < scenario->variable_count; v++)
        wsc_add_column(columns, scenario, (WscColumn){.name = scenario->variables[v].name});
    GArray *runs = wsc_arena_adopt(
        scenario->arena, g_array_new(FALSE, FALSE, sizeof(WscRecordedRun)), release_array);
    Reader reader = {scenario, given, columns, columns->len, measures, runs};
    wsc_add_input_columns(columns, scenario);
    if (!wsc_visit_rows(path, columns, read_run, &reader, diags))
        return NULL;
    if (runs->len == 0)
        wsc_error(diags, (WscPlace){path, 0, 0}, "there are no rows");
    return runs->len > 0 ? runs : NULL;
}
