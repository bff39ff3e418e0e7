#include "export/prism.h"

#include "base/text.h"
#include "export/prism_terms.h"
#include "model/condition.h"

typedef struct {
    WscPrismWriter writer;
    const WscModel *model;
    const WscScenario *scenario;
    const WscOdds *odds;
    GString *out;
    int situation;
} Module;

static bool drops(const WscService *service, int outcome) {
    return outcome == service->error && !service->again;
}

/* The count at which the service is used up, or WSC_NONE if it never is. */
static int usage_limit(const Module *module, int number) {
    const WscService *service = &module->scenario->services[number];
    if (service->calls != WSC_UNLIMITED)
        return service->calls;
    const int *first = module->model->first_situation + number;
    for (int i = first[0]; i < first[1] && service->error != WSC_NONE; i++)
        if (drops(service, service->error) && module->odds->availability[i] < 1)
            return 1;
    return WSC_NONE;
}

static void write_usage(const Module *module, int service) {
    wsc_prism_name(&module->writer, 'u', service, module->scenario->services[service].name);
}

static void write_action(const Module *module, int situation) {
    int service = module->model->situations[situation].service;
    g_string_append(module->out, "  [");
    wsc_prism_name(&module->writer, 'a', situation, module->scenario->services[service].name);
    g_string_append(module->out, "] ");
}

static void declare_state(const Module *module) {
    const WscScenario *scenario = module->scenario;
    GString *out = module->out;
    for (int v = 0; v < scenario->variable_count; v++) {
        g_string_append(out, "  ");
        wsc_prism_variable(&module->writer, v);
        g_string_append_printf(out, " : [0..%d];\n",
                               MAX(scenario->variables[v].value_count - 1, 1));
    }
    for (int s = 0; s < scenario->service_count; s++) {
        if (usage_limit(module, s) == WSC_NONE)
            continue;
        g_string_append(out, "  ");
        write_usage(module, s);
        g_string_append_printf(out, " : [0..%d];\n", MAX(usage_limit(module, s), 1));
    }
    if (scenario->horizon != WSC_UNLIMITED)
        g_string_append_printf(out, "  calls : [0..%d];\n", MAX(scenario->horizon, 1));
    g_string_append(out, "  stopped : bool;\n\n");
}

static void require_case(const WscAmount *amount, void *data) {
    Module *module = data;
    if (!amount->case_count || !amount->cases[0].when)
        return;
    const int32_t *values = module->model->situations[module->situation].example;
    g_string_append(module->out, " & ");
    wsc_prism_case(&module->writer, amount, wsc_amount_case(module->model, amount, values));
}

static void write_guard(Module *module, int number) {
    const WscService *service = &module->scenario->services[number];
    GString *out = module->out;
    g_string_append(out, "!ended & ");
    wsc_prism_condition(&module->writer, service->when);
    if (module->model->doubt_count && !module->model->resolves_doubt[number])
        g_string_append(out, " & !doubt");
    if (module->scenario->horizon != WSC_UNLIMITED)
        g_string_append_printf(out, " & calls < %d", module->scenario->horizon);
    if (usage_limit(module, number) != WSC_NONE) {
        g_string_append(out, " & ");
        write_usage(module, number);
        g_string_append_printf(out, " < %d", usage_limit(module, number));
    }
    const int32_t *values = module->model->situations[module->situation].example;
    if (!values)
        return;
    wsc_service_amounts(service, require_case, module);
    for (int k = 0; k < service->learn_key_count; k++) {
        if (service->learn_by[k].variable == WSC_NONE)
            continue;
        g_string_append(out, " & ");
        wsc_prism_variable(&module->writer, service->learn_by[k].variable);
        g_string_append_printf(out, " = %d", values[service->learn_by[k].variable]);
    }
}

static void write_update(Module *module, int number, int index) {
    const WscService *service = &module->scenario->services[number];
    const WscOutcome *outcome = &service->outcomes[index];
    GString *out = module->out;
    g_string_append(out, "(stopped' = false)");
    for (int i = 0; i < outcome->set_count; i++) {
        g_string_append(out, " & (");
        wsc_prism_variable(&module->writer, outcome->sets[i].variable);
        g_string_append(out, "' = ");
        wsc_prism_assigned_value(&module->writer, &outcome->sets[i]);
        g_string_append_c(out, ')');
    }
    if (module->scenario->horizon != WSC_UNLIMITED)
        g_string_append(out, " & (calls' = calls + 1)");
    if (service->calls == WSC_UNLIMITED && !drops(service, index))
        return;
    g_string_append(out, " & (");
    write_usage(module, number);
    if (drops(service, index)) {
        g_string_append_printf(out, "' = %d)", usage_limit(module, number));
        return;
    }
    g_string_append(out, "' = ");
    write_usage(module, number);
    g_string_append(out, " + 1)");
}

static void write_call(Module *module) {
    int number = module->model->situations[module->situation].service;
    write_action(module, module->situation);
    write_guard(module, number);
    const char *joint = "->";
    for (int o = 0; o < module->scenario->services[number].outcome_count; o++) {
        double chance = wsc_outcome_chance(module->model, module->odds, module->situation, o);
        if (chance <= 0)
            continue;
        g_string_append_printf(module->out, "\n    %s %s : ", joint, wsc_number(chance).text);
        write_update(module, number, o);
        joint = " +";
    }
    g_string_append(module->out, ";\n");
}

/* All runs that give up end in one state, which halves what PRISM has to store. */
static void write_giving_up(const Module *module) {
    const WscScenario *scenario = module->scenario;
    GString *out = module->out;
    g_string_append(out, "  [give_up] !ended -> (stopped' = true)");
    for (int v = 0; v < scenario->variable_count; v++) {
        g_string_append(out, " & (");
        wsc_prism_variable(&module->writer, v);
        g_string_append(out, "' = 0)");
    }
    for (int s = 0; s < scenario->service_count; s++) {
        if (usage_limit(module, s) == WSC_NONE)
            continue;
        g_string_append(out, " & (");
        write_usage(module, s);
        g_string_append(out, "' = 0)");
    }
    g_string_append(out, ";\n  [] ended -> true;\n");
}

static void write_costs(Module *module) {
    const WscModel *model = module->model;
    GString *out = module->out;
    g_string_append(out, "rewards \"cost\"\n");
    for (int i = 0; i < model->situation_count; i++) {
        const WscSituation *situation = &model->situations[i];
        double cost = wsc_call_price(model, module->odds, i);
        for (int o = 0; o < module->scenario->services[situation->service].outcome_count; o++)
            cost += wsc_outcome_chance(model, module->odds, i, o) *
                    module->odds->outcome_cost[situation->first_outcome + o];
        write_action(module, i);
        g_string_append_printf(out, "true : %#.17g;\n", cost);
    }
    const WscAmount *give_up = &module->scenario->give_up;
    for (int i = 0; i < give_up->case_count; i++) {
        double price = wsc_case_number(model, &give_up->cases[i]);
        g_string_append(out, "  [give_up] ");
        wsc_prism_case(&module->writer, give_up, &give_up->cases[i]);
        g_string_append_printf(out, " : %#.17g;\n", price > 0 ? price : 0);
    }
    g_string_append(out, "endrewards\n");
}

static void write_formulas(Module *module) {
    GString *out = module->out;
    g_string_append(out, "formula ended = stopped | ");
    wsc_prism_condition(&module->writer, module->scenario->goal);
    g_string_append(out, ";\nformula doubt = false");
    for (int d = 0; d < module->model->doubt_count; d++) {
        g_string_append(out, " | ");
        wsc_prism_variable(&module->writer, module->model->doubts[d].variable);
        g_string_append_printf(out, " = %d", module->model->doubts[d].value);
    }
    g_string_append(out, ";\nlabel \"end\" = ended;\n\n");
}

bool wsc_export_prism(const WscExport *export, GString *out, WscDiags *diags) {
    const WscModel *model = export->model;
    const WscScenario *scenario = model->scenario;
    if (model->hidden) {
        wsc_error(diags, scenario->variables[scenario->visible_count].place,
                  "--format prism is for scenarios without hidden variables");
        return wsc_hint(diags, "use --format pomdp");
    }
    g_autofree int32_t *unknown = wsc_unknown_values(scenario);
    Module module = {{model, out, unknown, false}, model, scenario, export->odds, out, 0};
    g_string_append(out,
                    "// The least expected cost is Rmin=? [F \"end\"]. Free loops need -explicit.\n"
                    "// Each v holds the number of a variable's value, each u a service's calls.\n"
                    "mdp\n\n");
    write_formulas(&module);
    g_string_append(out, "module run\n");
    declare_state(&module);
    for (; module.situation < model->situation_count; module.situation++)
        write_call(&module);
    write_giving_up(&module);
    g_string_append(out, "endmodule\n\n");
    write_costs(&module);
    return !module.writer.too_long ||
           wsc_error(diags, (WscPlace){scenario->path, 0, 0},
                     "an expression that PRISM lacks reads too many values to be spelt out");
}
