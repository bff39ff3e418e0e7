#include "plan/chain.h"

#include "base/bits.h"
#include "base/interner.h"
#include "model/belief.h"
#include "model/condition.h"

#include <string.h>

/* A state's key is its node, then its values. A variable that no longer matters is 0. A hidden one
 * is WSC_UNKNOWN until a call touches it, so that independent ones do not multiply out. */
typedef struct {
    const WscPlan *plan;
    const WscModel *model;
    const WscOdds *odds;
    const WscBelief *belief;
    int words;
    uint64_t *priced;  /* variables that some figure depends on, also through a `set` */
    uint64_t *matters; /* for each node: those of them that are read there or later */
    WscInterner *keys;
    WscChain chain;
    int state;
    int32_t *key, *before, *after;
} Builder;

static void add_variable(int variable, void *bits) {
    wsc_bits_add(bits, variable);
}

static void add_amount(const WscAmount *amount, void *bits) {
    wsc_amount_variables(amount, add_variable, bits);
}

static void add_reads(const Builder *builder, int node, uint64_t *bits) {
    const WscScenario *scenario = builder->model->scenario;
    const WscPlanNode *at = &builder->plan->nodes[node];
    if (at->service == WSC_NONE) {
        if (at->ending != WSC_GOAL)
            add_amount(&scenario->give_up, bits);
        return;
    }
    const WscService *service = &scenario->services[at->service];
    wsc_service_amounts(service, add_amount, bits);
    for (int k = 0; k < service->learn_key_count; k++)
        if (service->learn_by[k].variable != WSC_NONE)
            wsc_bits_add(bits, service->learn_by[k].variable);
    for (int o = 0; o < service->outcome_count; o++) {
        for (int i = 0; i < service->outcomes[o].set_count; i++) {
            const WscAssignment *set = &service->outcomes[o].sets[i];
            if (!wsc_bits_has(builder->priced, set->variable))
                continue;
            wsc_expr_variables(set->expr, add_variable, bits);
            int count = set->distribution ? scenario->variables[set->variable].value_count : 0;
            for (int value = 0; value < count; value++)
                add_amount(&set->distribution[value], bits);
        }
    }
}

static void find_what_matters(Builder *builder) {
    const WscPlan *plan = builder->plan;
    size_t size = builder->words * sizeof(uint64_t);
    g_autofree uint64_t *known = g_malloc0(size);
    for (bool grew = true; grew; memcpy(known, builder->priced, size)) {
        for (int node = 0; node < plan->node_count; node++)
            add_reads(builder, node, builder->priced);
        grew = memcmp(known, builder->priced, size) != 0;
    }
    g_auto(WscComponents) components = wsc_plan_components(plan);
    for (int c = 0; c < components.count; c++) {
        memset(known, 0, size);
        for (int i = components.first[c]; i < components.first[c + 1]; i++) {
            int node = components.nodes[i];
            add_reads(builder, node, known);
            for (int o = 0; o < wsc_plan_degree(plan, node); o++)
                wsc_bits_unite(known,
                               builder->matters + wsc_plan_next(plan, node, o) * builder->words,
                               builder->words);
        }
        for (int i = components.first[c]; i < components.first[c + 1]; i++)
            memcpy(builder->matters + components.nodes[i] * builder->words, known, size);
    }
}

static int state_of(Builder *builder, int node, const int32_t *values) {
    int count = builder->model->scenario->variable_count;
    const uint64_t *matters = builder->matters + node * builder->words;
    builder->key[0] = node;
    for (int v = 0; v < count; v++)
        builder->key[v + 1] = wsc_bits_has(matters, v) ? values[v] : 0;
    int state = wsc_intern(builder->keys, builder->key, (count + 1) * sizeof(int32_t));
    if (state == (int)builder->chain.states->len)
        g_array_append_vals(builder->chain.states, &(WscChainState){.node = node}, 1);
    return state;
}

static WscChainState *current(const Builder *builder) {
    return &g_array_index(builder->chain.states, WscChainState, builder->state);
}

static void add_step(Builder *builder, int edge, double chance) {
    int node = edge == WSC_NONE ? current(builder)->node : builder->plan->edges[edge];
    WscChainStep step = {builder->state, state_of(builder, node, builder->after), edge, chance};
    g_array_append_val(builder->chain.steps, step);
}

static void add_draw(double chance, void *builder) {
    add_step(builder, WSC_NONE, chance);
}

/* A hidden variable that the node reads or sets and that has not been drawn, or WSC_NONE. */
static int undrawn_variable(const Builder *builder, int node) {
    const WscScenario *scenario = builder->model->scenario;
    g_autofree uint64_t *touched = g_new0(uint64_t, builder->words);
    add_reads(builder, node, touched);
    for (int o = 0; o < wsc_plan_degree(builder->plan, node); o++) {
        const WscService *service = &scenario->services[builder->plan->nodes[node].service];
        for (int i = 0; i < service->outcomes[o].set_count; i++)
            wsc_bits_add(touched, service->outcomes[o].sets[i].variable);
    }
    for (int v = scenario->visible_count; v < scenario->variable_count; v++)
        if (builder->before[v] == WSC_UNKNOWN && wsc_bits_has(touched, v))
            return v;
    return WSC_NONE;
}

/* Applies an outcome's sets from the given one on, with a step for each way in which they fall. */
static void add_effects(Builder *builder, const WscOutcome *outcome, int from, int edge,
                        double chance) {
    if (from == outcome->set_count) {
        add_step(builder, edge, chance);
        return;
    }
    const WscModel *model = builder->model;
    const WscAssignment *set = &outcome->sets[from];
    bool priced = wsc_bits_has(builder->priced, set->variable);
    if (!priced || !set->distribution) {
        if (priced)
            builder->after[set->variable] = wsc_assigned_value(model, set, builder->before);
        add_effects(builder, outcome, from + 1, edge, chance);
        return;
    }
    int count = model->scenario->variables[set->variable].value_count;
    double total = 0;
    for (int value = 0; value < count; value++)
        total += wsc_model_amount(model, &set->distribution[value], builder->before);
    for (int value = 0; value < count; value++) {
        double share = wsc_model_amount(model, &set->distribution[value], builder->before) / total;
        builder->after[set->variable] = value;
        if (share > 0)
            add_effects(builder, outcome, from + 1, edge, chance * share);
    }
}

static void expand(Builder *builder) {
    const WscModel *model = builder->model;
    size_t size = model->scenario->variable_count * sizeof(int32_t);
    const int32_t *key = wsc_interner_key(builder->keys, builder->state);
    const WscPlanNode *node = &builder->plan->nodes[key[0]];
    memcpy(builder->before, key + 1, size);
    memcpy(builder->after, key + 1, size);

    int undrawn = builder->belief ? undrawn_variable(builder, key[0]) : WSC_NONE;
    if (undrawn != WSC_NONE) {
        wsc_belief_each(builder->belief, undrawn, builder->after, add_draw, builder);
        return;
    }
    if (node->service == WSC_NONE) {
        if (node->ending != WSC_GOAL)
            current(builder)->cost = wsc_model_give_up(model, builder->before);
        return;
    }
    const WscService *service = &model->scenario->services[node->service];
    int situation = wsc_model_situation(model, node->service, builder->before);
    const double *costs = builder->odds->outcome_cost + model->situations[situation].first_outcome;
    current(builder)->situation = situation;
    current(builder)->cost = wsc_call_price(model, builder->odds, situation);
    for (int o = 0; o < service->outcome_count; o++) {
        double chance = wsc_outcome_chance(model, builder->odds, situation, o);
        if (chance <= 0)
            continue;
        current(builder)->cost += chance * costs[o];
        memcpy(builder->after, builder->before, size);
        add_effects(builder, &service->outcomes[o], 0, node->first_edge + o, chance);
    }
}

WscChain wsc_chain_of(const WscPlan *plan, const WscPosition *from, const WscOdds *odds) {
    const WscScenario *scenario = from->model->scenario;
    int count = scenario->variable_count, words = wsc_bits_words(count + 1);
    g_autofree uint64_t *sets = g_new0(uint64_t, (plan->node_count + 1) * (size_t)words);
    g_autofree int32_t *room = g_new(int32_t, 3 * count + 1);
    g_autoptr(WscInterner) keys = wsc_interner_new();
    Builder builder = {
        .plan = plan,
        .model = from->model,
        .odds = odds,
        .belief = from->belief,
        .words = words,
        .priced = sets,
        .matters = sets + words,
        .keys = keys,
        .chain = {g_array_new(false, false, sizeof(WscChainState)),
                  g_array_new(false, false, sizeof(WscChainStep))},
        .before = room,
        .after = room + count,
        .key = room + 2 * count,
    };
    find_what_matters(&builder);
    for (int v = 0; v < count; v++)
        builder.after[v] = v < scenario->visible_count ? from->values[v] : WSC_UNKNOWN;
    state_of(&builder, 0, builder.after);
    for (; builder.state < (int)builder.chain.states->len; builder.state++)
        expand(&builder);
    return builder.chain;
}

void wsc_chain_clear(WscChain *chain) {
    g_clear_pointer(&chain->states, g_array_unref);
    g_clear_pointer(&chain->steps, g_array_unref);
}
