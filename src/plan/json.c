#include "plan/json.h"

#include "base/file.h"
#include "base/text.h"
#include "plan/check.h"

#include <string.h>

static const size_t MAX_FILE_BYTES = (size_t)1 << 28;

void wsc_plan_append_json(const WscPlan *plan, GString *out) {
    g_string_append(out, "{\"start\": 0, \"nodes\": [\n");
    for (int node = 0; node < plan->node_count; node++) {
        g_string_append(out, node ? ",\n  " : "  ");
        if (plan->nodes[node].service == WSC_NONE) {
            g_string_append_printf(out, "{\"end\": \"%s\"}",
                                   wsc_ending_name(plan->nodes[node].ending));
            continue;
        }
        const WscService *service = &plan->scenario->services[plan->nodes[node].service];
        g_string_append(out, "{\"service\": ");
        wsc_json_append_string(out, service->name);
        for (int o = 0; o < service->outcome_count; o++) {
            g_string_append(out, o ? ", " : ", \"next\": {");
            wsc_json_append_string(out, service->outcomes[o].name);
            g_string_append_printf(out, ": %d", wsc_plan_next(plan, node, o));
        }
        g_string_append(out, "}}");
    }
    g_string_append(out, "\n]}\n");
}

typedef struct {
    WscPlan *plan;
    int node_count;
    WscPlace place;
    WscDiags *diags;
} Reader;

static int node_number(const Reader *reader, json_object *object, const char *name) {
    json_object *value = wsc_json_member(object, name, json_type_int);
    int64_t number = value ? json_object_get_int64(value) : WSC_NONE;
    return number >= 0 && number < reader->node_count ? (int)number : WSC_NONE;
}

static bool read_ending(const Reader *reader, int node, json_object *description) {
    const char *name =
        json_object_get_string(wsc_json_member(description, "end", json_type_string));
    for (WscEnding ending = WSC_GOAL; ending <= WSC_IN_DOUBT; ending++) {
        if (g_strcmp0(name, wsc_ending_name(ending)) == 0) {
            wsc_plan_add_ending(reader->plan, ending);
            return true;
        }
    }
    return wsc_error(reader->diags, reader->place,
                     "node %d needs a service, or an end of goal, gave_up or in_doubt", node);
}

static bool read_node(const Reader *reader, int node, json_object *description) {
    const WscScenario *scenario = reader->plan->scenario;
    const char *name =
        json_object_get_string(wsc_json_member(description, "service", json_type_string));
    if (!name)
        return read_ending(reader, node, description);
    int number = wsc_scenario_service(scenario, name);
    if (number == WSC_NONE)
        return wsc_error(reader->diags, reader->place,
                         "node %d calls '%s', which is no service of the scenario", node, name);
    const WscService *service = &scenario->services[number];
    json_object *edges = wsc_json_member(description, "next", json_type_object);
    wsc_plan_add_call(reader->plan, number);
    for (int o = 0; o < service->outcome_count; o++) {
        int next = node_number(reader, edges, service->outcomes[o].name);
        if (next == WSC_NONE)
            return wsc_error(reader->diags, reader->place,
                             "node %d leads to no node for the outcome '%s' of '%s'", node,
                             service->outcomes[o].name, name);
        wsc_plan_link(reader->plan, node, o, next);
    }
    return json_object_object_length(edges) == service->outcome_count ||
           wsc_error(reader->diags, reader->place, "node %d has an outcome that '%s' does not have",
                     node, name);
}

static json_object *read_document(const char *path, WscDiags *diags) {
    g_autoptr(GBytes) bytes = wsc_file_read(path, MAX_FILE_BYTES, diags);
    if (!bytes)
        return NULL;
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    size_t mark = length && g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    json_object *document = NULL;
    WscJsonFault fault = {"it is null", 0};
    if (wsc_json_parse(text + mark, length - mark, &document, &fault) && document)
        return document;
    WscPlace place = {path, 1, 0};
    for (size_t at = 0; at < fault.offset + mark && at < length; at++)
        place.line += wsc_ends_line(text, length, at);
    wsc_error(diags, place, "this is not a plan in UTF-8 JSON: %s", fault.reason);
    return NULL;
}

WscPlan *wsc_plan_load(const WscScenario *scenario, const char *path, WscDiags *diags) {
    g_autoptr(json_object) document = read_document(path, diags);
    if (!document)
        return NULL;
    json_object *nodes = wsc_json_member(document, "nodes", json_type_array);
    g_autoptr(WscPlan) plan = wsc_plan_new(scenario);
    Reader reader = {plan, nodes ? (int)json_object_array_length(nodes) : 0, {path, 0, 0}, diags};
    int start = node_number(&reader, document, "start");
    bool fits =
        start != WSC_NONE ||
        wsc_error(diags, reader.place, "a plan needs a list of nodes, and the number of its start");
    for (int node = 0; fits && node < reader.node_count; node++)
        fits = read_node(&reader, node, json_object_array_get_idx(nodes, node));
    if (!fits) {
        wsc_plan_hint_export(diags);
        return NULL;
    }
    g_autoptr(WscPlan) merged = wsc_plan_merged(plan, start);
    return wsc_plan_check_limits(merged, reader.place, diags) ? g_steal_pointer(&merged) : NULL;
}
