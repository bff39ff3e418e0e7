#include "model/belief.h"

#include "model/hidden_call.h"

#include <string.h>

struct WscBelief {
    const WscModel *model;
    double table[];
};

static size_t table_bytes(const WscModel *model) {
    return model->hidden->table_size * sizeof(double);
}

WscBelief *wsc_belief_new(const WscModel *model) {
    if (!model->hidden)
        return NULL;
    WscBelief *belief = g_malloc(sizeof *belief + table_bytes(model));
    belief->model = model;
    wsc_belief_reset(belief);
    return belief;
}

WscBelief *wsc_belief_copy(const WscBelief *belief) {
    return belief ? g_memdup2(belief, sizeof *belief + table_bytes(belief->model)) : NULL;
}

void wsc_belief_reset(WscBelief *belief) {
    if (belief)
        memcpy(belief->table, belief->model->hidden->prior, table_bytes(belief->model));
}

void wsc_belief_free(WscBelief *belief) {
    g_free(belief);
}

const double *wsc_belief_table(const WscBelief *belief) {
    return belief->table;
}

double wsc_belief_update(WscBelief *belief, const WscOdds *odds, const int32_t *values, int service,
                         int outcome) {
    g_auto(WscHiddenCall) call = wsc_hidden_call(belief->model, values, service);
    double *table = belief->table + call.factor->offset;
    g_autofree double *weights = g_new(double, call.factor->size);
    wsc_hidden_call_weigh(&call, odds, outcome, table, weights);

    /* Summed as differences from one of them, so that a plain price comes out exactly. */
    double first = 0, difference = 0;
    for (int state = 0; state < call.factor->size; state++) {
        int situation = call.situations[state];
        double cost =
            odds->cost[situation] +
            odds->outcome_cost[belief->model->situations[situation].first_outcome + outcome];
        if (state == 0 && weights[0] > 0)
            first = cost;
        difference += weights[state] * (cost - first);
    }
    g_autoptr(GArray) arcs = wsc_hidden_call_arcs(&call, outcome);
    wsc_arcs_carry(arcs, weights, table, call.factor->size);
    return MAX(first + difference, 0);
}

double wsc_belief_chances(const WscBelief *belief, const WscOdds *odds, const int32_t *values,
                          int service, double *chances) {
    const WscModel *model = belief->model;
    g_auto(WscHiddenCall) call = wsc_hidden_call(model, values, service);
    int outcome_count = model->scenario->services[service].outcome_count;
    memset(chances, 0, outcome_count * sizeof *chances);
    double cost = 0;
    for (int state = 0; state < call.factor->size; state++) {
        double chance = belief->table[call.factor->offset + state];
        cost += chance * wsc_hidden_call_cost(&call, odds, state);
        for (int o = 0; o < outcome_count; o++)
            chances[o] += chance * wsc_outcome_chance(model, odds, call.situations[state], o);
    }
    return cost;
}

double wsc_belief_give_up(const WscBelief *belief, const int32_t *values) {
    const WscModel *model = belief->model;
    const WscFactor *factor = &model->hidden->factors[model->hidden->give_up_factor];
    g_autofree int32_t *whole = g_new0(int32_t, model->scenario->variable_count);
    memcpy(whole, values, model->scenario->visible_count * sizeof *values);
    double price = 0;
    for (int state = 0; state < factor->size; state++) {
        wsc_factor_decode(model, factor, state, whole);
        price += belief->table[factor->offset + state] * wsc_model_give_up(model, whole);
    }
    return price;
}

void wsc_belief_each(const WscBelief *belief, int variable, int32_t *values,
                     WscBeliefVisitor *visit, void *data) {
    const WscHidden *hidden = belief->model->hidden;
    const WscFactor *factor = &hidden->factors[hidden->variable_factor[variable]];
    for (int state = 0; state < factor->size; state++) {
        if (belief->table[factor->offset + state] <= 0)
            continue;
        wsc_factor_decode(belief->model, factor, state, values);
        visit(belief->table[factor->offset + state], data);
    }
}

typedef struct {
    const int32_t *value;
    double *chances;
} Margin;

static void add_to_margin(double chance, void *data) {
    Margin *margin = data;
    margin->chances[*margin->value] += chance;
}

static double *marginals(const WscBelief *belief, int variable) {
    const WscScenario *scenario = belief->model->scenario;
    g_autofree int32_t *values = g_new0(int32_t, scenario->variable_count);
    Margin margin = {&values[variable], g_new0(double, scenario->variables[variable].value_count)};
    wsc_belief_each(belief, variable, values, add_to_margin, &margin);
    return margin.chances;
}

double wsc_belief_marginal(const WscBelief *belief, int variable, int value) {
    g_autofree double *chances = marginals(belief, variable);
    return chances[value];
}

static void append_likeliest(GString *text, const WscBelief *belief, int number) {
    const WscVariable *variable = &belief->model->scenario->variables[number];
    g_autofree double *chances = marginals(belief, number);
    int likeliest = 0;
    for (int value = 1; value < variable->value_count; value++)
        if (chances[value] > chances[likeliest])
            likeliest = value;
    /* Only certainty reads as 100%. */
    double percent = 100 * chances[likeliest];
    if (percent < 100 - 1e-10)
        percent = MIN(percent, 99.9);
    g_autoptr(json_object) value = wsc_variable_json(variable, likeliest);
    g_string_append_printf(text, "%s%s: %s %.3g%%", text->len ? "; " : "", variable->name,
                           wsc_json_plain_text(value), percent);
}

char *wsc_belief_text(const WscBelief *belief, int service) {
    const WscScenario *scenario = belief->model->scenario;
    const WscHidden *hidden = belief->model->hidden;
    GString *text = g_string_new(NULL);
    for (int v = scenario->visible_count; v < scenario->variable_count; v++)
        if (service == WSC_NONE || hidden->variable_factor[v] == hidden->service_factor[service])
            append_likeliest(text, belief, v);
    return g_string_free(text, false);
}
