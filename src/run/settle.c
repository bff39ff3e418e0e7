#include "run/settle.h"

#include "base/clock.h"
#include "model/position.h"
#include "scenario/inputs.h"

#include <math.h>
#include <string.h>

static bool refuse_outcome(const WscService *service, const char *name, WscDiags *diags) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < service->outcome_count; i++)
        if (i != service->in_doubt)
            g_ptr_array_add(names, (void *)service->outcomes[i].name);
    wsc_error(diags, WSC_NOWHERE, "the call in doubt is of '%s', which cannot be settled as '%s'",
              service->name, name);
    return wsc_hint_spelling(diags, name, (const char *const *)names->pdata, names->len);
}

/* Later calls may need any value that the outcome saves, and a slip in a name would lose one. */
static bool check_saved(const WscOutcome *outcome, json_object *saved, WscDiags *diags) {
    size_t errors = wsc_diags_errors(diags);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < outcome->answer_count; i++)
        for (int j = 0; j < outcome->answers[i]->save_count; j++) {
            const char *name = outcome->answers[i]->saves[j].name;
            g_ptr_array_add(names, (void *)name);
            if (json_object_object_get_ex(saved, name, NULL))
                continue;
            wsc_error(diags, WSC_NOWHERE, "the outcome '%s' saves '%s'", outcome->name, name);
            wsc_hint(diags, "give it with --save %s=VALUE, or as null if nothing needs it", name);
        }
    json_object_object_foreach(saved, given, value) {
        (void)value;
        if (!g_ptr_array_find_with_equal_func(names, given, g_str_equal, NULL))
            wsc_error(diags, WSC_NOWHERE, "the outcome '%s' does not save '%s'", outcome->name,
                      given);
    }
    return wsc_diags_errors(diags) == errors;
}

static bool refuse_changed(const char *service, WscDiags *diags) {
    wsc_error(diags, WSC_NOWHERE, "the scenario no longer fits the run's call of '%s'", service);
    return wsc_hint(diags, "settle the run with the scenario as it was");
}

/* Moves on by one call, and gives its stated cost. */
static bool replay(WscPosition *position, const WscCallRecord *call, double *cost,
                   WscDiags *diags) {
    const WscScenario *scenario = position->model->scenario;
    int service = wsc_scenario_service(scenario, call->service);
    int outcome = service == WSC_NONE
                      ? WSC_NONE
                      : wsc_service_outcome(&scenario->services[service], call->outcome);
    if (outcome == WSC_NONE || !wsc_position_allows(position, service))
        return refuse_changed(call->service, diags);
    *cost = wsc_position_advance(position, position->model->stated, service, outcome);
    return true;
}

/* Costs can depend on the inputs and the state, so the run is replayed up to the settled call. */
static bool price(const WscScenario *scenario, const WscRunRecord *run, const WscCalls *calls,
                  size_t doubt, WscCallRecord *settled, WscDiags *diags) {
    g_autoptr(json_object) stored = NULL;
    if (!wsc_json_read_back(run->inputs, strlen(run->inputs), &stored))
        return wsc_fail(diags, "the store holds damaged inputs for the run %s", run->id);
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(scenario, stored, WSC_INPUTS_PARTIAL, WSC_NOWHERE, diags);
    g_autoptr(WscModel) model = inputs ? wsc_model_new(scenario, inputs, diags) : NULL;
    if (!model)
        return false;
    g_autoptr(WscPosition) position = wsc_position_new(model);
    double cost = 0;
    for (size_t i = 0; i < doubt; i++)
        if (!calls->at[i].set_aside && !replay(position, &calls->at[i], &cost, diags))
            return false;
    return replay(position, settled, &settled->cost, diags);
}

static bool check_outcome(const WscScenario *scenario, const WscCallRecord *settled,
                          WscDiags *diags) {
    int number = wsc_scenario_service(scenario, settled->service);
    if (number == WSC_NONE)
        return refuse_changed(settled->service, diags);
    const WscService *service = &scenario->services[number];
    int outcome = wsc_service_outcome(service, settled->outcome);
    if (outcome == WSC_NONE || outcome == service->in_doubt)
        return refuse_outcome(service, settled->outcome, diags);
    return check_saved(&service->outcomes[outcome], settled->saved, diags);
}

bool wsc_settle(WscStore *store, const WscScenario *scenario, const WscRunRecord *run,
                const WscSettlement *settlement, WscDiags *diags) {
    /* A run that could not be resumed has ended with its last intent still open. */
    g_autofree char *history = g_strconcat(run->calls, run->intent, NULL);
    g_autoptr(WscCalls) calls = wsc_calls_parse(history, diags);
    if (!calls)
        return false;
    size_t doubt = wsc_calls_find_doubt(calls);
    if (g_strcmp0(run->status, "in_doubt") != 0 || doubt == calls->count)
        return wsc_error(diags, WSC_NOWHERE, "the run %s is not in doubt: its status is %s",
                         run->id, wsc_run_record_state(run));

    WscCallRecord settled = {.service = calls->at[doubt].service,
                             .outcome = settlement->outcome,
                             .saved = settlement->saved,
                             .at = wsc_wall_clock(),
                             .latency = NAN,
                             .settled = true};
    if (settled.outcome && (!check_outcome(scenario, &settled, diags) ||
                            !price(scenario, run, calls, doubt, &settled, diags)))
        return false;

    calls->at[doubt].outcome = "in_doubt";
    calls->at[doubt].cost = 0; /* the settled call bears it, or it was never made */
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < calls->count; i++) {
        calls->at[i].set_aside |= i >= doubt;
        wsc_call_append(text, &calls->at[i]);
    }
    if (settled.outcome)
        wsc_call_append(text, &settled);
    return wsc_store_settle(store, run, text->str, diags);
}
