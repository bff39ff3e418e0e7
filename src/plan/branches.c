#include "plan/branches.h"

#include <math.h>

enum { MOST_NAMES = 3 };

static void clear_branch(void *branch) {
    g_free(((WscBranch *)branch)->label);
}

static const WscService *service_at(const WscPlan *plan, int node) {
    return &plan->scenario->services[plan->nodes[node].service];
}

double wsc_node_traffic(const WscPlan *plan, int node, const double *traffic) {
    double sum = 0;
    if (plan->nodes[node].service != WSC_NONE)
        for (int outcome = 0; outcome < service_at(plan, node)->outcome_count; outcome++)
            sum += traffic[plan->nodes[node].first_edge + outcome];
    return sum;
}

/* Of the outcomes from first on that lead where it does. */
static WscBranch gather(const WscPlan *plan, int node, int first, const double *traffic) {
    const WscService *service = service_at(plan, node);
    const double *edges = traffic + plan->nodes[node].first_edge;
    WscBranch branch = {.next = wsc_plan_next(plan, node, first), .outcome = first};
    GString *label = g_string_new(NULL);
    int count = 0;
    for (int outcome = first; outcome < service->outcome_count; outcome++) {
        if (wsc_plan_next(plan, node, outcome) != branch.next)
            continue;
        branch.traffic += edges[outcome];
        if (edges[outcome] > edges[branch.outcome])
            branch.outcome = outcome;
        if (count++ < MOST_NAMES) {
            g_string_append(label, count > 1 ? ", " : "");
            g_string_append(label, service->outcomes[outcome].name);
        }
    }
    if (count > MOST_NAMES)
        g_string_append_printf(label, " and %d more", count - MOST_NAMES);
    branch.label = g_string_free(label, false);
    return branch;
}

GArray *wsc_plan_branches(const WscPlan *plan, int node, const double *traffic) {
    GArray *branches = g_array_new(false, false, sizeof(WscBranch));
    g_array_set_clear_func(branches, clear_branch);
    double total = wsc_node_traffic(plan, node, traffic);
    for (int outcome = 0; outcome < service_at(plan, node)->outcome_count; outcome++) {
        int next = wsc_plan_next(plan, node, outcome);
        size_t known = 0;
        while (known < branches->len && g_array_index(branches, WscBranch, known).next != next)
            known++;
        if (known < branches->len)
            continue;
        WscBranch branch = gather(plan, node, outcome, traffic);
        branch.chance = total > 0 ? branch.traffic / total : NAN;
        g_array_append_val(branches, branch);
    }
    return branches;
}

const char *wsc_ending_words(WscEnding ending) {
    static const char *const words[] = {[WSC_GOING_ON] = "plan again",
                                        [WSC_GOAL] = "goal",
                                        [WSC_GAVE_UP] = "give up",
                                        [WSC_IN_DOUBT] = "in doubt"};
    return words[ending];
}
