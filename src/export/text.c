#include "export/text.h"

#include "base/text.h"
#include "export/captions.h"
#include "plan/branches.h"
#include "plan/json.h"

#include <math.h>

enum { MAX_STEPS = 100, LABEL_WIDTH = 24 };

bool wsc_export_json(const WscExport *export, GString *out, G_GNUC_UNUSED WscDiags *diags) {
    wsc_plan_append_json(export->solution->plan, out);
    return true;
}

typedef struct {
    const WscExport *export;
    const WscPlan *plan;
    const double *traffic;
    const int *steps; /* for each call: its number in the list */
    GString *out;
} Lister;

static void append_name(const Lister *lister, int node) {
    const WscService *service =
        &lister->plan->scenario->services[lister->plan->nodes[node].service];
    g_autofree char *name = wsc_printable(service->name);
    g_string_append_printf(lister->out, "%d. %s", lister->steps[node], name);
}

static void append_branch(const Lister *lister, int node, const WscBranch *branch) {
    g_autofree char *label = wsc_printable(branch->label);
    g_string_append_printf(lister->out, "     %s%*s %6s  -> ", label,
                           (int)MAX(0, LABEL_WIDTH - g_utf8_strlen(label, -1)), "",
                           isnan(branch->chance) ? "" : wsc_percent(branch->chance).text);
    const WscPlanNode *next = &lister->plan->nodes[branch->next];
    if (branch->next == node)
        g_string_append(lister->out, "again");
    else if (next->service == WSC_NONE)
        g_string_append(lister->out, wsc_ending_words(next->ending));
    else
        append_name(lister, branch->next);
    g_string_append_c(lister->out, '\n');
}

static void append_step(const Lister *lister, int node) {
    g_autofree char *caption =
        wsc_call_caption(lister->export, lister->plan->nodes[node].service,
                         wsc_node_traffic(lister->plan, node, lister->traffic));
    append_name(lister, node);
    g_string_append_printf(lister->out, " (%s)\n", caption);
    g_autoptr(GArray) branches = wsc_plan_branches(lister->plan, node, lister->traffic);
    for (guint i = 0; i < branches->len; i++)
        append_branch(lister, node, &g_array_index(branches, WscBranch, i));
}

static void append_verdict(const WscExport *export, GString *out) {
    const WscSolution *solution = export->solution;
    g_autofree char *caption = wsc_plan_caption(export);
    g_string_append_printf(out, "%s: %s\n", solution->optimal ? "Optimal plan" : "Best plan found",
                           caption);
    if (!solution->optimal)
        g_string_append_printf(
            out, "Not proved optimal: no plan costs less than %s, which is %s less\n",
            wsc_rounded(solution->lower_bound).text,
            wsc_percent(1 - solution->lower_bound / solution->expected_cost).text);
    g_string_append_c(out, '\n');
}

void wsc_append_steps(const WscExport *export, GString *out) {
    const WscPlan *plan = export->solution->plan;
    append_verdict(export, out);
    g_autofree double *traffic = wsc_export_traffic(export);
    g_autofree int *steps = g_new0(int, plan->node_count);
    int count = 0;
    for (int node = 0; node < plan->node_count; node++)
        steps[node] = plan->nodes[node].service == WSC_NONE ? 0 : ++count;
    Lister lister = {export, plan, traffic, steps, out};
    for (int node = 0; node < plan->node_count && steps[node] <= MAX_STEPS; node++)
        if (steps[node])
            append_step(&lister, node);
    if (count > MAX_STEPS)
        g_string_append_printf(out, "and %d more steps, which wsc export --format json lists\n",
                               count - MAX_STEPS);
    if (!count)
        g_string_append(out, plan->nodes[0].ending == WSC_GOAL
                                 ? "No call is needed: the goal holds from the start.\n"
                                 : "It gives up at once, without a call.\n");
}
