#include "export/bpmn/bpmn.h"

#include "base/text.h"
#include "config.h"
#include "export/bpmn/diagram.h"
#include "export/bpmn/worker.h"
#include "export/captions.h"
#include "export/caveats.h"
#include "export/wire.h"
#include "plan/branches.h"

#include <math.h>

#define BPMN "http://www.omg.org/spec/BPMN/20100524/"
#define DIAGRAMS "http://www.omg.org/spec/DD/20100524/"
#define OUTCOME "environment.variables.outcome"

/* Station 0 begins the run, station n + 1 is the plan's node n, and the last is for a run that has
 * ended before. */
typedef struct {
    const WscExport *export;
    const WscPlan *plan;
    const WscLabels *labels;
    const double *traffic;
    WscArena *arena;
    WscDiagram *diagram;
} Process;

static const char *kept(const Process *process, char *text) {
    return wsc_arena_adopt(process->arena, text, g_free);
}

static void add_beginning(const Process *process) {
    const WscScenario *scenario = process->plan->scenario;
    const char *task = wsc_arena_printf(process->arena, "${environment.services.begin('%s','%s')}",
                                        wsc_fit(scenario, process->export->model->inputs).text,
                                        wsc_ending_name(wsc_process_first_status(scenario)));
    WscDiagram *diagram = process->diagram;
    wsc_diagram_begin_station(diagram);
    wsc_diagram_add_shape(
        diagram, (WscShape){.kind = WSC_START_EVENT, .id = "start", .name = "inputs given"});
    wsc_diagram_add_shape(diagram, (WscShape){.kind = WSC_SERVICE_TASK,
                                              .id = "begin",
                                              .name = "begin the run",
                                              .detail = task});
    if (!scenario->id) {
        wsc_diagram_add_route(diagram, 1, NULL, NULL);
        return;
    }
    wsc_diagram_add_shape(diagram,
                          (WscShape){.kind = WSC_GATEWAY, .id = "after_begin", .name = "new id?"});
    wsc_diagram_add_route(diagram, 1, "yes", NULL);
    wsc_diagram_add_route(diagram, process->plan->node_count + 1, "no",
                          "next(null, " OUTCOME " === '" WSC_ENDED "')");
}

/* Without a status, the one that the gateway gave stands. */
static void add_ending(const Process *process, int number, const char *status, const char *words) {
    WscArena *arena = process->arena;
    wsc_diagram_begin_station(process->diagram);
    wsc_diagram_add_shape(
        process->diagram,
        (WscShape){.kind = WSC_SERVICE_TASK,
                   .id = wsc_arena_printf(arena, "finish_%d", number),
                   .name = "fetch the output",
                   .detail =
                       status ? wsc_arena_printf(arena, "${environment.services.end('%s')}", status)
                              : "${environment.services.endAgain}"});
    wsc_diagram_add_shape(process->diagram,
                          (WscShape){.kind = WSC_END_EVENT,
                                     .id = wsc_arena_printf(arena, "end_%d", number),
                                     .name = words});
}

static const char *condition_for(const Process *process, int node, int next) {
    int service = process->plan->nodes[node].service;
    g_autoptr(GString) labels = g_string_new(NULL);
    for (int outcome = 0; outcome < process->plan->scenario->services[service].outcome_count;
         outcome++)
        if (wsc_plan_next(process->plan, node, outcome) == next)
            g_string_append_printf(labels, "%s'%s'", labels->len ? ", " : "",
                                   process->labels->outcomes[service][outcome]);
    return wsc_arena_printf(process->arena, "next(null, [%s].includes(" OUTCOME "))", labels->str);
}

static void add_branches(const Process *process, int node) {
    g_autoptr(GArray) branches = wsc_plan_branches(process->plan, node, process->traffic);
    if (branches->len == 1) {
        wsc_diagram_add_route(process->diagram, g_array_index(branches, WscBranch, 0).next + 1,
                              NULL, NULL);
        return;
    }
    wsc_diagram_add_shape(process->diagram,
                          (WscShape){.kind = WSC_GATEWAY,
                                     .id = wsc_arena_printf(process->arena, "after_%d", node + 1),
                                     .name = "outcome?"});
    for (guint i = 0; i < branches->len; i++) {
        const WscBranch *branch = &g_array_index(branches, WscBranch, i);
        const char *name = branch->chance > 0
                               ? wsc_arena_printf(process->arena, "%s (%s)", branch->label,
                                                  wsc_percent(branch->chance).text)
                               : wsc_arena_text(process->arena, branch->label);
        wsc_diagram_add_route(process->diagram, branch->next + 1, name,
                              condition_for(process, node, branch->next));
    }
}

static void add_call(const Process *process, int node) {
    WscArena *arena = process->arena;
    int number = process->plan->nodes[node].service;
    const WscService *service = &process->plan->scenario->services[number];
    const char *label = process->labels->services[number];
    wsc_diagram_begin_station(process->diagram);
    if (wsc_process_waits(service))
        wsc_diagram_add_shape(
            process->diagram,
            (WscShape){.kind = WSC_TIMER_EVENT,
                       .id = wsc_arena_printf(arena, "wait_%d", node + 1),
                       .name = wsc_arena_printf(arena, "%s s", wsc_rounded(service->delay).text),
                       .detail = wsc_arena_printf(
                           arena, "PT%sS", wsc_number(round(service->delay * 1e3) / 1e3).text)});
    const char *caption =
        kept(process, wsc_call_caption(process->export, number,
                                       wsc_node_traffic(process->plan, node, process->traffic)));
    wsc_diagram_add_shape(
        process->diagram,
        (WscShape){.kind = WSC_SERVICE_TASK,
                   .id = wsc_arena_printf(arena, "call_%d_%s", node + 1, label),
                   .name = service->name,
                   .documentation =
                       service->description
                           ? wsc_arena_printf(arena, "%s\n%s", service->description, caption)
                           : caption,
                   .detail = wsc_arena_printf(
                       arena, "${environment.services.%s('%s')}",
                       service->effects == WSC_NO_EFFECTS ? "call" : "callWithEffects", label)});
    add_branches(process, node);
}

static void write_process(const Process *process, GString *out) {
    const WscScenario *scenario = process->plan->scenario;
    g_autoptr(WscNames) names = wsc_names_new();
    const char *id = wsc_names_add(names, "process_%s", scenario->name);
    WscTags tags = {g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"), 0};
    wsc_tags_open(&tags, "definitions", "xmlns", BPMN "MODEL", "xmlns:bpmndi", BPMN "DI",
                  "xmlns:dc", DIAGRAMS "DC", "xmlns:di", DIAGRAMS "DI", "xmlns:xsi",
                  "http://www.w3.org/2001/XMLSchema-instance", "id", "definitions",
                  "targetNamespace", kept(process, wsc_process_namespace(scenario)), "exporter",
                  PACKAGE_NAME, "exporterVersion", PACKAGE_VERSION, NULL);
    wsc_tags_open(&tags, "process", "id", id, "name", scenario->name, "isExecutable", "true", NULL);
    wsc_tags_leaf(&tags, "documentation", kept(process, wsc_plan_caption(process->export)), NULL);
    wsc_diagram_write_elements(process->diagram, &tags);
    wsc_tags_close(&tags, "process");
    wsc_tags_open(&tags, "bpmndi:BPMNDiagram", "id", "diagram", NULL);
    wsc_tags_open(&tags, "bpmndi:BPMNPlane", "id", "plane", "bpmnElement", id, NULL);
    wsc_diagram_write_places(process->diagram, &tags);
    wsc_tags_close(&tags, "bpmndi:BPMNPlane");
    wsc_tags_close(&tags, "bpmndi:BPMNDiagram");
    wsc_tags_close(&tags, "definitions");
}

bool wsc_export_bpmn(const WscExport *export, GPtrArray *package, WscDiags *diags) {
    if (export->address || export->form == WSC_FORM_TABLE)
        return wsc_error(diags, WSC_NOWHERE, "%s has no meaning for --format bpmn",
                         export->address ? "--address" : "--form table");
    const WscPlan *plan = export->solution->plan;
    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(WscLabels) labels = wsc_labels_new(plan->scenario);
    g_autofree double *traffic = wsc_export_traffic(export);
    Process process = {export, plan, labels, traffic, arena, wsc_diagram_new(arena)};
    add_beginning(&process);
    for (int node = 0; node < plan->node_count; node++) {
        WscEnding ending = plan->nodes[node].ending;
        if (plan->nodes[node].service == WSC_NONE)
            add_ending(&process, node + 1, wsc_ending_name(ending), wsc_ending_words(ending));
        else
            add_call(&process, node);
    }
    if (plan->scenario->id)
        add_ending(&process, plan->node_count + 1, NULL, "ended before");
    wsc_diagram_finish(process.diagram);
    write_process(&process, wsc_package_add(package, "process.bpmn"));
    wsc_bpmn_write_worker(wsc_package_add(package, "run.cjs"),
                          export->gateway ? export->gateway : WSC_DEFAULT_GATEWAY,
                          wsc_process_call_limit(plan));
    return true;
}
