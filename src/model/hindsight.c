/* The forward-backward algorithm, on each factor. */
#include "model/belief.h"

#include "model/hidden_call.h"

#include <string.h>

typedef struct {
    WscHiddenCall call;
    GArray *arcs;
    double *before; /* given the outcomes up to this call's own */
    double *after;
} Moment;

/* A truth that the outcomes rule out is believed all the same. */
static void impose_truth(const WscModel *model, const WscFactor *factor, const int32_t *truth,
                         double *table) {
    g_autofree int32_t *values = g_new0(int32_t, model->scenario->variable_count);
    g_autofree bool *fits = g_new(bool, factor->size);
    double believed = 0, fitting = 0;
    for (int state = 0; state < factor->size; state++) {
        wsc_factor_decode(model, factor, state, values);
        fits[state] = true;
        for (int i = 0; i < factor->variable_count; i++) {
            int v = factor->variables[i];
            fits[state] &= truth[v] == WSC_NONE || truth[v] == values[v];
        }
        fitting += fits[state];
        believed += fits[state] * table[state];
    }
    for (int state = 0; state < factor->size; state++)
        table[state] = fits[state] * (believed > 0 ? table[state] / believed : 1 / fitting);
}

/* Turns the hindsight on the state after a call into that on the state before it. A state that
 * the call ruled out is traced to those that lead to it, or else leaves the earlier view as it was.
 */
static void step_back(const Moment *moment, double *table) {
    int size = moment->call.factor->size;
    g_autofree double *later = g_memdup2(table, size * sizeof *table);
    g_autofree double *inflow = g_new0(double, size);
    const WscArc *arcs = &g_array_index(moment->arcs, WscArc, 0);
    for (guint i = 0; i < moment->arcs->len; i++)
        inflow[arcs[i].to] += arcs[i].weight;
    memset(table, 0, size * sizeof *table);
    double unexplained = 1;
    for (const WscArc *arc = arcs; arc < arcs + moment->arcs->len; arc++) {
        double after = moment->after[arc->to];
        double share = after > 0 ? moment->before[arc->from] * arc->weight / after
                                 : arc->weight / inflow[arc->to];
        table[arc->from] += share * later[arc->to];
        unexplained -= share * later[arc->to];
    }
    for (int state = 0; state < size && unexplained > 1e-9; state++)
        table[state] += unexplained * moment->before[state];
}

static int situation_count(const WscModel *model, int service) {
    return model->first_situation[service + 1] - model->first_situation[service];
}

double *wsc_belief_hindsight(const WscModel *model, const WscOdds *odds, const WscPastCall *calls,
                             int call_count, const int32_t *truth) {
    const WscHidden *hidden = model->hidden;
    g_autofree double *table = g_memdup2(hidden->prior, hidden->table_size * sizeof *table);
    g_autofree Moment *moments = g_new0(Moment, call_count);
    size_t figures = 0;
    for (int c = 0; c < call_count; c++) {
        Moment *moment = &moments[c];
        moment->call = wsc_hidden_call(model, calls[c].values, calls[c].service);
        const WscFactor *factor = moment->call.factor;
        double *belief = table + factor->offset;
        moment->arcs = wsc_hidden_call_arcs(&moment->call, calls[c].outcome);
        moment->before = g_new(double, factor->size);
        wsc_hidden_call_weigh(&moment->call, odds, calls[c].outcome, belief, moment->before);
        wsc_arcs_carry(moment->arcs, moment->before, belief, factor->size);
        moment->after = g_memdup2(belief, factor->size * sizeof *belief);
        figures += situation_count(model, calls[c].service);
    }
    for (int f = 0; truth && f < hidden->factor_count; f++)
        impose_truth(model, &hidden->factors[f], truth, table + hidden->factors[f].offset);

    double *chances = g_new0(double, figures + 1);
    for (int c = call_count; c-- > 0;) {
        Moment *moment = &moments[c];
        double *belief = table + moment->call.factor->offset;
        step_back(moment, belief);
        figures -= situation_count(model, calls[c].service);
        int first = model->first_situation[calls[c].service];
        for (int state = 0; state < moment->call.factor->size; state++)
            chances[figures + moment->call.situations[state] - first] += belief[state];
        wsc_hidden_call_clear(&moment->call);
        g_array_unref(moment->arcs);
        g_free(moment->before);
        g_free(moment->after);
    }
    return chances;
}
