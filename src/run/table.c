#include "run/table.h"

#include "base/cells.h"

#include <string.h>

struct WscResultTable {
    GPtrArray *outputs; /* their names; NULL where the output has no fixed ones */
};

static const char *plain_text(const WscTemplate *template) {
    return template->part_count == 1 && !template->parts[0].expr ? template->parts[0].text : NULL;
}

static GPtrArray *output_names(const WscScenario *scenario) {
    const WscJsonTemplate *output = scenario->output;
    if (output && output->kind != WSC_JSON_OBJECT)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < (output ? output->item_count : scenario->saved_count); i++) {
        const char *name = output ? plain_text(output->items[i].key) : scenario->saved_names[i];
        if (!name)
            return NULL;
        g_ptr_array_add(names, (char *)name);
    }
    return g_steal_pointer(&names);
}

WscResultTable *wsc_result_table_new(const WscScenario *scenario) {
    WscResultTable *table = g_new(WscResultTable, 1);
    table->outputs = output_names(scenario);
    return table;
}

void wsc_result_table_free(WscResultTable *table) {
    g_clear_pointer(&table->outputs, g_ptr_array_unref);
    g_free(table);
}

void wsc_result_table_header(const WscResultTable *table, GString *out) {
    static const char *const first[] = {"line", "id", "status", "cost", "steps"};
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        wsc_cells_append_text(out, first[i]);
    if (!table->outputs)
        wsc_cells_append_text(out, "output");
    for (size_t i = 0; table->outputs && i < table->outputs->len; i++) {
        g_autofree char *name = g_strconcat("output.", table->outputs->pdata[i], NULL);
        wsc_cells_append_text(out, name);
    }
    wsc_cells_append_text(out, "error");
    wsc_cells_end(out);
}

static void append_value(GString *out, json_object *value) {
    if (wsc_json_is_number(value))
        wsc_cells_append_number(out, wsc_json_text(value));
    else
        wsc_cells_append_text(out, value ? wsc_json_plain_text(value) : "");
}

static void append_steps(GString *out, json_object *steps) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; steps && i < json_object_array_length(steps); i++) {
        json_object *step = json_object_array_get_idx(steps, i);
        g_string_append_printf(text, "%s%s: %s", i ? "; " : "",
                               json_object_get_string(json_object_object_get(step, "service")),
                               json_object_get_string(json_object_object_get(step, "outcome")));
    }
    wsc_cells_append_text(out, text->str);
}

void wsc_result_table_row(const WscResultTable *table, int line, const char *result, GString *out) {
    g_autoptr(json_object) fields = NULL;
    wsc_json_read_back(result, strlen(result), &fields);
    g_string_append_printf(out, "%d,", line);
    append_value(out, json_object_object_get(fields, "id"));
    append_value(out, json_object_object_get(fields, "status"));
    append_value(out, json_object_object_get(fields, "cost"));
    append_steps(out, json_object_object_get(fields, "steps"));
    json_object *output = json_object_object_get(fields, "output");
    if (!table->outputs)
        append_value(out, output);
    for (size_t i = 0; table->outputs && i < table->outputs->len; i++)
        append_value(out, json_object_object_get(output, table->outputs->pdata[i]));
    append_value(out, json_object_object_get(fields, "error"));
    wsc_cells_end(out);
}
