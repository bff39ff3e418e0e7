#include "export/dot.h"

#include "base/text.h"
#include "export/captions.h"
#include "plan/branches.h"

/* Graphviz reads backslashes and, even in plain strings, entities. */
static void append_text(GString *out, const char *text) {
    g_autofree char *shown = wsc_printable(text);
    for (const char *at = shown; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
        if (*at == '&')
            g_string_append(out, "amp;");
    }
}

static void append_label(GString *out, const char *first_line, const char *second_line) {
    g_string_append(out, "label=\"");
    append_text(out, first_line);
    if (second_line) {
        g_string_append(out, "\\n");
        append_text(out, second_line);
    }
    g_string_append_c(out, '"');
}

static void append_ending(GString *out, int node, WscEnding ending) {
    static const char *const fills[] = {
        [WSC_GOAL] = "#d7f0dc", [WSC_GAVE_UP] = "#fbe0dd", [WSC_IN_DOUBT] = "#fdf0c8"};
    g_string_append_printf(out, "  n%d [label=\"%s\", shape=ellipse, fillcolor=\"%s\"];\n", node,
                           wsc_ending_words(ending), fills[ending]);
}

static void append_call(GString *out, const WscExport *export, int node, const double *traffic) {
    const WscPlan *plan = export->solution->plan;
    int service = plan->nodes[node].service;
    g_autofree char *caption =
        wsc_call_caption(export, service, wsc_node_traffic(plan, node, traffic));
    g_string_append_printf(out, "  n%d [", node);
    append_label(out, plan->scenario->services[service].name, caption);
    g_string_append(out, "];\n");

    g_autoptr(GArray) branches = wsc_plan_branches(plan, node, traffic);
    for (size_t i = 0; i < branches->len; i++) {
        const WscBranch *branch = &g_array_index(branches, WscBranch, i);
        bool taken = branch->traffic > 0;
        g_string_append_printf(out, "  n%d -> n%d [", node, branch->next);
        append_label(out, branch->label, taken ? wsc_percent(branch->chance).text : NULL);
        if (taken)
            g_string_append_printf(out, ", penwidth=%.1f];\n", 1 + 3 * MIN(branch->traffic, 1));
        else
            g_string_append(out, ", style=dashed, color=gray, fontcolor=gray40];\n");
    }
}

bool wsc_export_dot(const WscExport *export, GString *out, WscDiags *diags G_GNUC_UNUSED) {
    const WscPlan *plan = export->solution->plan;
    g_autofree double *traffic = wsc_export_traffic(export);
    g_autofree char *caption = wsc_plan_caption(export);
    g_string_append(out, "digraph plan {\n  graph [labelloc=t, fontname=\"sans-serif\", ");
    append_label(out, plan->scenario->name, caption);
    g_string_append(out, "];\n"
                         "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#e4ecf7\", "
                         "fontname=\"sans-serif\"];\n"
                         "  edge [fontname=\"sans-serif\", fontsize=11];\n");
    for (int node = 0; node < plan->node_count; node++) {
        if (plan->nodes[node].service == WSC_NONE)
            append_ending(out, node, plan->nodes[node].ending);
        else
            append_call(out, export, node, traffic);
    }
    g_string_append(out, "}\n");
    return true;
}
