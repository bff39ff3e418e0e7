/* The readable form: each call in the plan is a named step, which picks the next by its outcome. */
#include "base/text.h"
#include "export/bpel/direct.h"
#include "export/bpel/forms.h"
#include "export/bpel/relay.h"
#include "export/bpel/slots.h"
#include "plan/branches.h"
#include "plan/evaluate.h"

#include <math.h>

typedef struct {
    const WscRoutes *routes;
    WscDraft *draft;
    const char **steps; /* for each node */
    const double *traffic;
} Form;

static void name_steps(Form *form) {
    const WscPlan *plan = form->routes->plan;
    WscNames *names =
        wsc_arena_adopt(form->draft->arena, wsc_names_new(), (GDestroyNotify)wsc_names_free);
    static const char *const TAKEN[] = {"begin", "done", "goal", "gave_up", "in_doubt", "invalid"};
    for (size_t i = 0; i < G_N_ELEMENTS(TAKEN); i++)
        wsc_names_add(names, "%s", TAKEN[i]);
    for (int node = 0; node < plan->node_count; node++) {
        int service = plan->nodes[node].service;
        form->steps[node] =
            service == WSC_NONE
                ? wsc_ending_name(plan->nodes[node].ending)
                : wsc_names_add(names, "%s", form->routes->labels->services[service]);
    }
}

/* What a call costs, or with an outcome what that adds: "2", "2 to 5", or NULL for nothing. */
static const char *cost_text(const Form *form, int node, int outcome) {
    const WscModel *model = form->routes->export->model;
    const WscOdds *odds = form->routes->export->odds;
    int service = form->routes->plan->nodes[node].service;
    double least = INFINITY;
    double most = 0;
    for (int i = model->first_situation[service]; i < model->first_situation[service + 1]; i++) {
        double cost = outcome == WSC_NONE
                          ? odds->cost[i]
                          : odds->outcome_cost[model->situations[i].first_outcome + outcome];
        least = fmin(least, cost);
        most = fmax(most, cost);
    }
    if (most == 0)
        return NULL;
    return wsc_arena_printf(form->draft->arena, "%s%s%s", wsc_rounded(least).text,
                            most > least ? " to " : "", most > least ? wsc_rounded(most).text : "");
}

static void describe_call(const Form *form, xmlNode *parent, int node) {
    const WscPlan *plan = form->routes->plan;
    const char *cost = cost_text(form, node, WSC_NONE);
    wsc_markup_comment(parent, "%s costs %s. Visits in an average run: %.3g.",
                       plan->scenario->services[plan->nodes[node].service].name,
                       cost ? cost : "nothing", wsc_node_traffic(plan, node, form->traffic));
}

static void describe_branch(const Form *form, xmlNode *parent, int node, const WscBranch *branch) {
    const WscPlan *plan = form->routes->plan;
    const WscService *service = &plan->scenario->services[plan->nodes[node].service];
    g_autoptr(GString) text = g_string_new(branch->label);
    if (!isnan(branch->chance))
        g_string_append_printf(text, ": %s", wsc_percent(branch->chance).text);
    const char *cost = cost_text(form, node, branch->outcome);
    if (cost)
        g_string_append_printf(text, " (%s costs %s more)", service->outcomes[branch->outcome].name,
                               cost);
    wsc_markup_comment(parent, "%s", text->str);
}

static const char *leads_to(const Form *form, int node, int next, WscSlot outcome) {
    const WscPlan *plan = form->routes->plan;
    int service = plan->nodes[node].service;
    g_autoptr(GString) any = g_string_new(NULL);
    for (int i = 0; i < plan->scenario->services[service].outcome_count; i++)
        if (wsc_plan_next(plan, node, i) == next)
            g_string_append_printf(
                any, "%s%s", any->len ? " or " : "",
                wsc_draft_is(form->draft, outcome, form->routes->labels->outcomes[service][i]));
    return wsc_arena_printf(form->draft->arena, "%s", any->str);
}

static void choose_next(const Form *form, xmlNode *sequence, int node, WscSlot outcome) {
    WscDraft *draft = form->draft;
    g_autoptr(GArray) branches = wsc_plan_branches(form->routes->plan, node, form->traffic);
    xmlNode *choice =
        branches->len == 1
            ? NULL
            : wsc_draft_choice(draft, sequence,
                               wsc_arena_printf(draft->arena, "after_%s", form->steps[node]));
    for (guint i = 0; i < branches->len; i++) {
        const WscBranch *branch = &g_array_index(branches, WscBranch, i);
        xmlNode *parent = sequence;
        if (choice)
            parent = wsc_draft_branch(
                draft, choice,
                i + 1 < branches->len ? leads_to(form, node, branch->next, outcome) : NULL);
        describe_branch(form, parent, node, branch);
        wsc_draft_set_word(draft, wsc_draft_activity(draft, parent, "assign", NULL), WSC_STEP,
                           form->steps[branch->next]);
    }
}

static void add_step(const Form *form, xmlNode *choice, int node) {
    WscDraft *draft = form->draft;
    const char *step = form->steps[node];
    int number = form->routes->plan->nodes[node].service;
    const WscService *service = &form->routes->scenario->services[number];
    xmlNode *branch = wsc_draft_branch(draft, choice, wsc_draft_is(draft, WSC_STEP, step));
    describe_call(form, branch, node);
    xmlNode *sequence = wsc_draft_activity(draft, branch, "sequence", step);
    if (form->routes->of[number].way == WSC_BY_ENGINE) {
        wsc_bpel_direct_call(form->routes, draft, sequence, number);
        choose_next(form, sequence, node, wsc_outcome_slot(draft));
        return;
    }
    if (wsc_process_waits(service))
        wsc_draft_wait(draft, sequence, wsc_arena_printf(draft->arena, "before_%s", step),
                       service->delay);
    if (service->effects != WSC_NO_EFFECTS)
        wsc_bpel_relay_risk(draft, sequence);
    wsc_bpel_relay_call(
        draft, sequence, step,
        wsc_arena_printf(draft->arena, "'%s'", form->routes->labels->services[number]));
    choose_next(form, sequence, node, WSC_REPLY("gw:outcome"));
}

const char *wsc_bpel_readable_form(const WscRoutes *routes, WscDraft *draft, xmlNode *choice) {
    const WscPlan *plan = routes->plan;
    g_autoptr(WscPosition) start = wsc_position_new(routes->export->model);
    g_autofree double *traffic = wsc_plan_traffic(plan, start, routes->export->odds);
    Form form = {routes, draft, wsc_arena_new0(draft->arena, const char *, plan->node_count),
                 traffic};
    name_steps(&form);
    for (int node = 0; node < plan->node_count; node++)
        if (plan->nodes[node].service != WSC_NONE)
            add_step(&form, choice, node);
    return form.steps[0];
}
