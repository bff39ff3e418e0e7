#include "model/hidden.h"

#include "base/partition.h"
#include "base/text.h"
#include "model/condition.h"

#include <math.h>
#include <string.h>

#define SUM_TOLERANCE 0.020000001

/* A distribution is checked in at most this many of the states that its cases tell apart. */
enum { MOST_CHECKS = 1 << 16 };

typedef struct {
    WscVariableVisitor *visit;
    void *data;
} Visit;

static void visit_amount(const WscAmount *amount, void *data) {
    const Visit *visit = data;
    wsc_amount_variables(amount, visit->visit, visit->data);
}

void wsc_service_variables(const WscScenario *scenario, const WscService *service,
                           WscVariableVisitor *visit, void *data) {
    wsc_service_amounts(service, visit_amount, &(Visit){visit, data});
    for (int k = 0; k < service->learn_key_count; k++)
        if (service->learn_by[k].variable != WSC_NONE)
            visit(service->learn_by[k].variable, data);
    for (int o = 0; o < service->outcome_count; o++) {
        for (int i = 0; i < service->outcomes[o].set_count; i++) {
            const WscAssignment *set = &service->outcomes[o].sets[i];
            visit(set->variable, data);
            wsc_expr_variables(set->expr, visit, data);
            int count = set->distribution ? scenario->variables[set->variable].value_count : 0;
            for (int value = 0; value < count; value++)
                wsc_amount_variables(&set->distribution[value], visit, data);
        }
    }
}

double *wsc_distribution(const WscModel *model, int variable, const WscAmount *amounts,
                         const int32_t *values) {
    int count = model->scenario->variables[variable].value_count;
    double *chances = g_new0(double, count);
    double sum = 0;
    for (int value = 0; value < count; value++) {
        chances[value] = wsc_model_amount(model, &amounts[value], values);
        sum += chances[value];
    }
    for (int value = 0; value < count; value++)
        chances[value] = sum > 0 ? chances[value] / sum : 1.0 / count;
    return chances;
}

void wsc_factor_decode(const WscModel *model, const WscFactor *factor, int state, int32_t *values) {
    for (int i = 0; i < factor->variable_count; i++) {
        int count = model->scenario->variables[factor->variables[i]].value_count;
        values[factor->variables[i]] = state % count;
        state /= count;
    }
}

typedef struct {
    const WscModel *model;
    const WscVariable *variable;
    const WscAmount *amounts;
    const WscExpr *when;
    WscPlace place;
    int checks;
    WscDiags *diags;
} Check;

static bool check_sum(const Check *check, const int32_t *values) {
    double sum = 0;
    for (int value = 0; value < check->variable->value_count; value++) {
        double chance = wsc_model_amount(check->model, &check->amounts[value], values);
        if (!(chance >= 0 && chance <= 1))
            return wsc_error(check->diags, check->amounts[value].place,
                             "a chance of '%s' is %s, which is not between 0 and 1",
                             check->variable->name, wsc_rounded(chance).text);
        sum += chance;
    }
    return fabs(sum - 1) <= SUM_TOLERANCE ||
           wsc_error(check->diags, check->place, "the chances of '%s' sum to %s, not 1",
                     check->variable->name, wsc_rounded(sum).text);
}

static int deciding_variable(const Check *check, const int32_t *values) {
    for (int value = 0; value < check->variable->value_count; value++) {
        const WscCase *first = wsc_amount_case(check->model, &check->amounts[value], values);
        if (first && !wsc_condition_holds(check->model, first->when, values))
            return wsc_condition_unknown(first->when, values);
    }
    return WSC_NONE;
}

static bool check_cases(Check *check, int32_t *values) {
    if (++check->checks > MOST_CHECKS ||
        wsc_condition_verdict(check->model, check->when, values) == WSC_FALSE)
        return true;
    int variable = deciding_variable(check, values);
    if (variable == WSC_NONE)
        return check_sum(check, values);
    bool sound = true;
    for (int v = 0; sound && v < check->model->scenario->variables[variable].value_count; v++) {
        values[variable] = v;
        sound = check_cases(check, values);
    }
    values[variable] = WSC_UNKNOWN;
    return sound;
}

static bool check_distributions(const WscModel *model, WscDiags *diags) {
    const WscScenario *scenario = model->scenario;
    g_autofree int32_t *values = wsc_unknown_values(scenario);
    bool sound = true;
    for (int v = scenario->visible_count; v < scenario->variable_count; v++) {
        const WscVariable *variable = &scenario->variables[v];
        Check check = {model, variable, variable->prior, NULL, variable->place, 0, diags};
        sound &= check_cases(&check, values);
    }
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        for (int o = 0; o < service->outcome_count; o++) {
            for (int i = 0; i < service->outcomes[o].set_count; i++) {
                const WscAssignment *set = &service->outcomes[o].sets[i];
                const WscVariable *variable = &scenario->variables[set->variable];
                Check check = {model, variable, set->distribution, service->when, set->place,
                               0,     diags};
                sound &= !set->distribution || check_cases(&check, values);
            }
        }
    }
    return sound;
}

typedef struct {
    const WscScenario *scenario;
    int *leaders;
    int first; /* the first hidden variable that was mentioned */
} Tie;

static void tie_variable(int variable, void *data) {
    Tie *tie = data;
    if (variable < tie->scenario->visible_count)
        return;
    if (tie->first == WSC_NONE)
        tie->first = variable;
    wsc_partition_join(tie->leaders, tie->first, variable);
}

static bool fill_factor(const WscScenario *scenario, WscHidden *hidden, int number,
                        WscFactor *factor, WscDiags *diags) {
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(int));
    factor->size = 1;
    for (int v = scenario->visible_count; v < scenario->variable_count; v++) {
        const WscVariable *variable = &scenario->variables[v];
        if (hidden->variable_factor[v] != number)
            continue;
        if (variable->value_count > WSC_MAX_HIDDEN_STATES / factor->size) {
            wsc_error(diags, variable->place,
                      "'%s' and the hidden variables tied to it have more than %d joint values",
                      variable->name, WSC_MAX_HIDDEN_STATES);
            return wsc_hint(diags,
                            "variables are tied when one service, or give_up, mentions both");
        }
        factor->size *= variable->value_count;
        g_array_append_val(members, v);
    }
    factor->variable_count = (int)members->len;
    if (members->len > 0)
        factor->variables =
            wsc_arena_copy(hidden->arena, members->data, members->len * sizeof(int));
    factor->offset = hidden->table_size;
    hidden->table_size += factor->size;
    return true;
}

static bool find_factors(const WscScenario *scenario, WscHidden *hidden, WscDiags *diags) {
    g_autofree int *leaders = wsc_partition_new(scenario->variable_count);
    /* Holds a variable of each service at first, and give_up's after the last. */
    int *of_service = wsc_arena_new0(hidden->arena, int, scenario->service_count + 1);
    for (int s = 0; s <= scenario->service_count; s++) {
        Tie tie = {scenario, leaders, WSC_NONE};
        if (s < scenario->service_count)
            wsc_service_variables(scenario, &scenario->services[s], tie_variable, &tie);
        else
            wsc_amount_variables(&scenario->give_up, tie_variable, &tie);
        of_service[s] = tie.first;
    }
    int *of_variable = wsc_arena_new0(hidden->arena, int, scenario->variable_count);
    hidden->factor_count = 1;
    for (int v = scenario->visible_count; v < scenario->variable_count; v++) {
        int leader = wsc_partition_leader(leaders, v);
        of_variable[v] = leader == v ? hidden->factor_count++ : of_variable[leader];
    }
    for (int s = 0; s <= scenario->service_count; s++)
        of_service[s] = of_service[s] == WSC_NONE ? 0 : of_variable[of_service[s]];
    hidden->variable_factor = of_variable;
    hidden->service_factor = of_service;
    hidden->give_up_factor = of_service[scenario->service_count];

    WscFactor *factors = wsc_arena_new0(hidden->arena, WscFactor, hidden->factor_count);
    hidden->factors = factors;
    for (int f = 0; f < hidden->factor_count; f++)
        if (!fill_factor(scenario, hidden, f, &factors[f], diags))
            return false;
    return true;
}

static bool check_changes(const WscScenario *scenario, const WscHidden *hidden, WscDiags *diags) {
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        for (int o = 0; o < service->outcome_count; o++) {
            double changes = hidden->factors[hidden->service_factor[s]].size;
            for (int i = 0; i < service->outcomes[o].set_count; i++) {
                const WscAssignment *set = &service->outcomes[o].sets[i];
                changes *= set->distribution ? scenario->variables[set->variable].value_count : 1;
                if (changes > WSC_MAX_HIDDEN_CHANGES)
                    return wsc_error(diags, set->place,
                                     "this can change the hidden state in more than %d ways",
                                     WSC_MAX_HIDDEN_CHANGES);
            }
        }
    }
    return true;
}

static void fill_prior(const WscModel *model, const WscFactor *factor, double *table) {
    g_autofree int32_t *values = g_new0(int32_t, model->scenario->variable_count);
    table[0] = 1;
    int filled = 1;
    for (int i = 0; i < factor->variable_count; i++) {
        const WscVariable *variable = &model->scenario->variables[factor->variables[i]];
        g_autofree double *chances =
            wsc_distribution(model, factor->variables[i], variable->prior, values);
        for (int state = filled * variable->value_count - 1; state >= 0; state--)
            table[state] = table[state % filled] * chances[state / filled];
        filled *= variable->value_count;
    }
}

WscHidden *wsc_hidden_new(const WscModel *model, WscDiags *diags) {
    WscArena *arena = wsc_arena_new();
    WscHidden *hidden = wsc_arena_new0(arena, WscHidden, 1);
    hidden->arena = arena;
    if (!find_factors(model->scenario, hidden, diags) ||
        !check_changes(model->scenario, hidden, diags) || !check_distributions(model, diags)) {
        wsc_hidden_free(hidden);
        return NULL;
    }
    double *prior = wsc_arena_new0(arena, double, hidden->table_size);
    for (int f = 0; f < hidden->factor_count; f++)
        fill_prior(model, &hidden->factors[f], prior + hidden->factors[f].offset);
    hidden->prior = prior;
    return hidden;
}

void wsc_hidden_free(WscHidden *hidden) {
    if (hidden)
        wsc_arena_free(hidden->arena);
}
