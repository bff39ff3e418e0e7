#include "model/hidden_call.h"

#include <string.h>

WscHiddenCall wsc_hidden_call(const WscModel *model, const int32_t *values, int service) {
    const WscFactor *factor = &model->hidden->factors[model->hidden->service_factor[service]];
    WscHiddenCall call = {model, factor, service, g_new0(int32_t, model->scenario->variable_count),
                          g_new(int, factor->size)};
    memcpy(call.values, values, model->scenario->visible_count * sizeof *values);
    for (int state = 0; state < factor->size; state++) {
        wsc_factor_decode(model, factor, state, call.values);
        call.situations[state] = wsc_model_situation(model, service, call.values);
    }
    return call;
}

void wsc_hidden_call_clear(WscHiddenCall *call) {
    g_free(call->values);
    g_free(call->situations);
}

double wsc_hidden_call_cost(const WscHiddenCall *call, const WscOdds *odds, int state) {
    const WscModel *model = call->model;
    int situation = call->situations[state];
    const double *costs = odds->outcome_cost + model->situations[situation].first_outcome;
    double cost = wsc_call_price(model, odds, situation);
    for (int o = 0; o < model->scenario->services[call->service].outcome_count; o++)
        cost += wsc_outcome_chance(model, odds, situation, o) * costs[o];
    return cost;
}

static const WscAssignment *last_set(const WscOutcome *outcome, int variable) {
    for (int i = outcome->set_count - 1; i >= 0; i--)
        if (outcome->sets[i].variable == variable)
            return &outcome->sets[i];
    return NULL;
}

/* Settles the factor's variables from the last to the first; arc.to numbers those settled. */
static void add_arcs(const WscHiddenCall *call, const WscOutcome *outcome, int unsettled,
                     WscArc arc, GArray *arcs) {
    if (unsettled == 0) {
        g_array_append_val(arcs, arc);
        return;
    }
    int variable = call->factor->variables[unsettled - 1];
    int count = call->model->scenario->variables[variable].value_count;
    const WscAssignment *set = last_set(outcome, variable);
    arc.to *= count;
    if (!set || !set->distribution) {
        arc.to += set ? wsc_assigned_value(call->model, set, call->values) : call->values[variable];
        add_arcs(call, outcome, unsettled - 1, arc, arcs);
        return;
    }
    g_autofree double *chances =
        wsc_distribution(call->model, variable, set->distribution, call->values);
    for (int value = 0; value < count; value++)
        if (chances[value] > 0)
            add_arcs(call, outcome, unsettled - 1,
                     (WscArc){arc.from, arc.to + value, arc.weight * chances[value]}, arcs);
}

GArray *wsc_hidden_call_arcs(WscHiddenCall *call, int outcome) {
    const WscService *service = &call->model->scenario->services[call->service];
    GArray *arcs = g_array_sized_new(false, false, sizeof(WscArc), call->factor->size);
    for (int state = 0; state < call->factor->size; state++) {
        wsc_factor_decode(call->model, call->factor, state, call->values);
        add_arcs(call, &service->outcomes[outcome], call->factor->variable_count,
                 (WscArc){state, 0, 1}, arcs);
    }
    return arcs;
}

void wsc_hidden_call_weigh(const WscHiddenCall *call, const WscOdds *odds, int outcome,
                           const double *belief, double *weights) {
    int size = call->factor->size;
    double believed = 0, allowed = 0;
    for (int state = 0; state < size; state++) {
        weights[state] = wsc_outcome_chance(call->model, odds, call->situations[state], outcome);
        allowed += weights[state];
        believed += weights[state] * belief[state];
    }
    for (int state = 0; state < size; state++) {
        if (believed > 0)
            weights[state] = weights[state] * belief[state] / believed;
        else
            weights[state] = allowed > 0 ? weights[state] / allowed : belief[state];
    }
}

void wsc_arcs_carry(const GArray *arcs, const double *before, double *after, int size) {
    memset(after, 0, size * sizeof *after);
    for (guint i = 0; i < arcs->len; i++) {
        const WscArc *arc = &g_array_index(arcs, WscArc, i);
        after[arc->to] += before[arc->from] * arc->weight;
    }
}
