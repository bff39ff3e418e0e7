#include "check/check.h"

#include "check/parts.h"
#include "model/condition.h"
#include "scenario/inputs.h"

/* Every input: as given, or its default, or else a stand-in, whose name then goes to missing. */
static json_object *complete_inputs(const WscScenario *scenario, json_object *given,
                                    GHashTable *missing, WscDiags *diags) {
    json_object *inputs = wsc_inputs_resolve(
        scenario, given, WSC_INPUTS_TEXT | WSC_INPUTS_ONLY_GIVEN, WSC_NOWHERE, diags);
    for (int i = 0; inputs && i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        if (json_object_object_get_ex(inputs, input->name, NULL))
            continue;
        json_object *value = json_object_get(input->default_value);
        if (input->required)
            value =
                input->type == WSC_STRING ? json_object_new_string("1") : json_object_new_int(1);
        json_object_object_add(inputs, input->name, value);
        if (input->required && input->shapes_plan)
            g_hash_table_add(missing, (char *)input->name);
    }
    return inputs;
}

typedef struct {
    GHashTable *missing;
    bool found;
} Search;

static bool look_at_expr(const WscExpr *expr, void *data) {
    Search *search = data;
    const char *name = wsc_expr_member_of(expr, "input");
    search->found |= name && g_hash_table_contains(search->missing, name);
    return !search->found;
}

static void look_at_amount(const WscAmount *amount, void *data) {
    for (int i = 0; i < amount->case_count; i++) {
        wsc_expr_walk(amount->cases[i].when, look_at_expr, data);
        wsc_expr_walk(amount->cases[i].value, look_at_expr, data);
    }
}

static void look_at_distribution(const WscAmount *chances, const WscVariable *variable,
                                 Search *search) {
    for (int i = 0; chances && i < variable->value_count; i++)
        look_at_amount(&chances[i], search);
}

static bool needs_missing_input(const WscScenario *scenario, const WscService *service,
                                GHashTable *missing) {
    Search search = {missing, false};
    wsc_expr_walk(service->when, look_at_expr, &search);
    wsc_service_amounts(service, look_at_amount, &search);
    for (int o = 0; o < service->outcome_count; o++) {
        for (int i = 0; i < service->outcomes[o].set_count; i++) {
            const WscAssignment *set = &service->outcomes[o].sets[i];
            look_at_distribution(set->distribution, &scenario->variables[set->variable], &search);
        }
    }
    return search.found;
}

/* A stand-in may make a cost negative that no real input would. So only the figures that read
 * none are judged, as a scenario of their own. */
static void check_known_figures(const WscScenario *scenario, json_object *inputs,
                                GHashTable *missing, WscDiags *diags) {
    Search priors = {missing, false};
    for (int v = scenario->visible_count; v < scenario->variable_count; v++)
        look_at_distribution(scenario->variables[v].prior, &scenario->variables[v], &priors);
    if (priors.found)
        return;
    g_autofree WscService *services = g_new(WscService, scenario->service_count);
    WscScenario known = *scenario;
    known.services = services;
    known.service_count = 0;
    for (int s = 0; s < scenario->service_count; s++)
        if (!needs_missing_input(scenario, &scenario->services[s], missing))
            services[known.service_count++] = scenario->services[s];
    Search give_up = {missing, false};
    look_at_amount(&scenario->give_up, &give_up);
    const WscCase nothing = {.when_text = ""};
    if (give_up.found)
        known.give_up = (WscAmount){scenario->give_up.place, 1, &nothing};
    wsc_model_free(wsc_model_new(&known, inputs, diags));
}

static void note_missing(const WscScenario *scenario, GHashTable *missing, WscDiags *diags) {
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        if (!g_hash_table_contains(missing, input->name))
            continue;
        wsc_note(diags, input->place, "the plan depends on this input, so it was not checked");
        wsc_hint(diags, "add -i %s=VALUE", input->name);
    }
}

static void check_planning(const WscModel *model, WscAdvisor *advisor, WscDiags *diags) {
    WscSolution solution = {0};
    if (!wsc_advisor_plan(advisor, model, &solution, diags))
        return;
    g_autoptr(WscPlan) plan = solution.plan;
    g_autoptr(WscOdds) odds = wsc_advisor_odds(advisor, model);
    wsc_check_plan(model, odds, plan, solution.optimal, diags);
}

void wsc_check(const WscScenario *scenario, json_object *given, WscAdvisor *advisor,
               WscDiags *diags) {
    g_autoptr(GHashTable) missing = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_object) inputs = complete_inputs(scenario, given, missing, diags);
    if (!inputs)
        return;
    size_t errors = wsc_diags_errors(diags);
    size_t first = wsc_diags_count(diags);
    bool has_stand_ins = g_hash_table_size(missing) > 0;
    g_autoptr(WscDiags) unproved = wsc_diags_new();
    g_autoptr(WscModel) model = wsc_model_new(scenario, inputs, has_stand_ins ? unproved : diags);
    if (!model && has_stand_ins)
        check_known_figures(scenario, inputs, missing, diags);

    wsc_check_reach(scenario, diags);
    if (model)
        wsc_check_saved(model, diags);
    wsc_check_replies(scenario, diags);
    wsc_check_templates(scenario, diags);
    if (has_stand_ins)
        note_missing(scenario, missing, diags);
    else if (wsc_diags_errors(diags) == errors)
        check_planning(model, advisor, diags);
    wsc_diags_sort(diags, first);
}
