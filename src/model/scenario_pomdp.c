#include "model/scenario_pomdp.h"

#include "base/interner.h"
#include "model/belief.h"

#include <string.h>

typedef struct {
    int count;
    const WscArc *items;
} Arcs;

/* What a service does in every state. Blocks share it if they agree on all that it mentions. */
typedef struct {
    double *cost;
    Arcs *arcs;   /* for each outcome, by its chance */
    bool useless; /* it surely fails, and that changes nothing */
} Effect;

struct WscScenarioPomdp {
    WscPomdp *pomdp;
    const WscModel *model;
    const WscOdds *odds;
    const WscScenarioPart *part;
    int size;
    int *strides; /* for each factor; 0 if it is left out */
    WscInterner *block_keys, *effect_keys;
    GPtrArray *effects;
    WscPosition *position;
    int32_t *key;
    size_t arc_count;
};

static bool offers(const WscScenarioPart *part, int service) {
    return !part || part->services[service];
}

static int find_strides(const WscModel *model, const WscScenarioPart *part, int *strides) {
    const WscHidden *hidden = model->hidden;
    strides[hidden->give_up_factor] = !part;
    for (int s = 0; s < model->scenario->service_count; s++)
        strides[hidden->service_factor[s]] |= offers(part, s);
    int size = 1;
    for (int f = 0; f < hidden->factor_count && size <= WSC_MAX_HIDDEN_STATES; f++) {
        if (strides[f]) {
            strides[f] = size;
            size *= hidden->factors[f].size;
        }
    }
    return size;
}

int wsc_scenario_pomdp_size(const WscModel *model, const WscScenarioPart *part) {
    g_autofree int *strides = g_new0(int, model->hidden->factor_count);
    return find_strides(model, part, strides);
}

static int factor_state(const WscScenarioPomdp *source, int factor, int state) {
    int stride = source->strides[factor];
    return stride ? state / stride % source->model->hidden->factors[factor].size : 0;
}

void wsc_scenario_pomdp_decode(const WscScenarioPomdp *source, int state, int32_t *values) {
    const WscHidden *hidden = source->model->hidden;
    for (int f = 0; f < hidden->factor_count; f++)
        wsc_factor_decode(source->model, &hidden->factors[f], factor_state(source, f, state),
                          values);
}

typedef struct {
    const WscScenarioPomdp *source;
    const int32_t *values;
} Mention;

static void add_to_key(int variable, void *data) {
    const Mention *mention = data;
    if (variable < mention->source->model->scenario->visible_count)
        mention->source->key[1 + variable] = mention->values[variable];
}

/* The effect of a service, or for WSC_NONE of giving up. A new one has no cost yet. */
static Effect *find_effect(WscScenarioPomdp *source, const int32_t *values, int service) {
    const WscScenario *scenario = source->model->scenario;
    size_t bytes = (1 + scenario->visible_count) * sizeof(int32_t);
    memset(source->key, 0, bytes);
    source->key[0] = service;
    Mention mention = {source, values};
    if (service == WSC_NONE)
        wsc_amount_variables(&scenario->give_up, add_to_key, &mention);
    else
        wsc_service_variables(scenario, &scenario->services[service], add_to_key, &mention);
    guint number = wsc_intern(source->effect_keys, source->key, bytes);
    if (number == source->effects->len)
        g_ptr_array_add(source->effects, wsc_arena_new0(source->pomdp->arena, Effect, 1));
    return source->effects->pdata[number];
}

static const double *give_up_costs(WscScenarioPomdp *source, const int32_t *values) {
    Effect *effect = find_effect(source, values, WSC_NONE);
    if (effect->cost)
        return effect->cost;
    effect->cost = wsc_arena_new0(source->pomdp->arena, double, source->size);
    g_autofree int32_t *whole =
        g_memdup2(values, source->model->scenario->variable_count * sizeof *values);
    for (int state = 0; state < source->size; state++) {
        wsc_scenario_pomdp_decode(source, state, whole);
        effect->cost[state] =
            source->part ? source->part->give_up : wsc_model_give_up(source->model, whole);
    }
    return effect->cost;
}

/* Spreads an outcome's arcs from its factor over the joint states, weighed by its chance if odds
 * is not NULL. It stops past WSC_MAX_ARCS. */
static GArray *joint_arcs(const WscScenarioPomdp *source, WscHiddenCall *call, int outcome,
                          const WscOdds *odds) {
    int factor = source->model->hidden->service_factor[call->service];
    g_autoptr(GArray) own = wsc_hidden_call_arcs(call, outcome);
    g_autofree int *ends = g_new0(int, call->factor->size + 1);
    for (guint i = 0; i < own->len; i++)
        ends[g_array_index(own, WscArc, i).from + 1] = (int)i + 1;
    GArray *arcs = g_array_new(false, false, sizeof(WscArc));
    for (int state = 0; state < source->size && arcs->len <= WSC_MAX_ARCS; state++) {
        int from = factor_state(source, factor, state);
        double chance =
            odds ? wsc_outcome_chance(source->model, odds, call->situations[from], outcome) : 1;
        for (int i = ends[from]; i < ends[from + 1] && chance > 0; i++) {
            const WscArc *step = &g_array_index(own, WscArc, i);
            WscArc arc = {state, state + (step->to - from) * source->strides[factor],
                          chance * step->weight};
            g_array_append_val(arcs, arc);
        }
    }
    return arcs;
}

static const Effect *effect_of(WscScenarioPomdp *source, const int32_t *values, int number) {
    Effect *effect = find_effect(source, values, number);
    if (effect->cost)
        return effect;
    WscArena *arena = source->pomdp->arena;
    const WscService *service = &source->model->scenario->services[number];
    int factor = source->model->hidden->service_factor[number];
    g_auto(WscHiddenCall) call = wsc_hidden_call(source->model, values, number);
    effect->cost = wsc_arena_new0(arena, double, source->size);
    for (int state = 0; state < source->size; state++)
        effect->cost[state] =
            wsc_hidden_call_cost(&call, source->odds, factor_state(source, factor, state));
    effect->arcs = wsc_arena_new0(arena, Arcs, service->outcome_count);
    effect->useless = true;
    for (int o = 0; o < service->outcome_count && source->arc_count <= WSC_MAX_ARCS; o++) {
        GArray *arcs = joint_arcs(source, &call, o, source->odds);
        source->arc_count += arcs->len;
        effect->useless &=
            arcs->len == 0 || (o == service->error && service->outcomes[o].set_count == 0);
        effect->arcs[o].count = (int)arcs->len;
        effect->arcs[o].items = wsc_arena_adopt(arena, g_array_free(arcs, false), g_free);
    }
    return effect;
}

/* A key is the visible values, the calls used, the calls left and one of these. In a relaxed block
 * no call is counted and no service is dropped. */
typedef enum { PLAIN, STRANDED, RELAXED } Kind;

static size_t key_length(const WscScenario *scenario) {
    return scenario->visible_count + scenario->service_count + 2;
}

static Kind kind_of(const WscScenarioPomdp *source, int block) {
    const int32_t *key = wsc_interner_key(source->block_keys, block);
    return key[key_length(source->model->scenario) - 1];
}

/* Counts that allow the same calls are made equal. */
static void write_key(WscScenarioPomdp *source, const WscPosition *position, bool relaxed) {
    const WscScenario *scenario = source->model->scenario;
    bool ended = wsc_position_ending(position) != WSC_GOING_ON;
    int32_t *key = source->key;
    memcpy(key, position->values, scenario->visible_count * sizeof *key);
    key += scenario->visible_count;
    for (int s = 0; s < scenario->service_count; s++) {
        int most = scenario->services[s].calls, used = position->used[s];
        bool spent = ended || used == WSC_DROPPED || (most != WSC_UNLIMITED && used >= most);
        *key++ = relaxed ? 0 : spent ? WSC_DROPPED : most == WSC_UNLIMITED ? 0 : used;
    }
    key[0] = relaxed ? WSC_UNLIMITED : ended ? 0 : position->calls_left;
    key[1] = relaxed ? RELAXED : position->stranded ? STRANDED : PLAIN;
}

static int block_at(WscScenarioPomdp *source, const WscPosition *position, bool relaxed) {
    write_key(source, position, relaxed);
    guint number = wsc_intern(source->block_keys, source->key,
                              key_length(source->model->scenario) * sizeof(int32_t));
    if (number == source->pomdp->blocks->len) {
        WscBlock *block = wsc_pomdp_add_block(source->pomdp, source->size);
        block->fallback_count = 1;
        block->fallbacks = give_up_costs(source, position->values);
        block->relaxation = relaxed ? WSC_NONE : block_at(source, position, true);
    }
    return (int)number;
}

const WscPosition *wsc_scenario_pomdp_position(WscScenarioPomdp *source, int block) {
    const WscScenario *scenario = source->model->scenario;
    WscPosition *position = source->position;
    const int32_t *key = wsc_interner_key(source->block_keys, block);
    memcpy(position->values, key, scenario->visible_count * sizeof *key);
    key += scenario->visible_count;
    memcpy(position->used, key, scenario->service_count * sizeof *key);
    key += scenario->service_count;
    position->calls = 0;
    position->calls_left = key[0];
    position->stranded = key[1] == STRANDED;
    return position;
}

int wsc_scenario_pomdp_next(WscScenarioPomdp *source, int block, int service, int outcome) {
    wsc_scenario_pomdp_position(source, block);
    wsc_position_advance(source->position, source->odds, service, outcome);
    if (wsc_position_ending(source->position) == WSC_GOAL)
        return WSC_NONE;
    return block_at(source, source->position, kind_of(source, block) == RELAXED);
}

void wsc_scenario_pomdp_ignore(WscScenarioPomdp *source, int block, int service, int outcome,
                               const double *before, double *after) {
    if (source->model->scenario->services[service].outcomes[outcome].set_count == 0) {
        memcpy(after, before, source->size * sizeof *after);
        return;
    }
    const WscPosition *position = wsc_scenario_pomdp_position(source, block);
    g_auto(WscHiddenCall) call = wsc_hidden_call(source->model, position->values, service);
    g_autoptr(GArray) arcs = joint_arcs(source, &call, outcome, NULL);
    wsc_arcs_carry(arcs, before, after, source->size);
}

static WscBlockMove make_move(WscScenarioPomdp *source, int block, int service,
                              const Effect *effect) {
    int outcome_count = source->model->scenario->services[service].outcome_count, count = 0;
    WscTurn *turns = wsc_arena_new0(source->pomdp->arena, WscTurn, outcome_count);
    for (int o = 0; o < outcome_count; o++) {
        const Arcs *arcs = &effect->arcs[o];
        int next = arcs->count ? wsc_scenario_pomdp_next(source, block, service, o) : WSC_NONE;
        if (next != WSC_NONE)
            turns[count++] = (WscTurn){o, next, arcs->count, arcs->items};
    }
    return (WscBlockMove){service, count, turns, effect->cost};
}

static void expand(void *owner, int number) {
    WscScenarioPomdp *source = owner;
    WscBlock *block = source->pomdp->blocks->pdata[number];
    int service_count = source->model->scenario->service_count, count = 0;
    g_autofree WscBlockMove *moves = g_new(WscBlockMove, service_count + 1);
    moves[count++] = (WscBlockMove){WSC_NONE, 0, NULL, block->fallbacks};
    for (int s = 0; s < service_count; s++) {
        const WscPosition *position = wsc_scenario_pomdp_position(source, number);
        if (!offers(source->part, s) || !wsc_position_allows(position, s))
            continue;
        const Effect *effect = effect_of(source, position->values, s);
        if (!effect->useless && source->arc_count <= WSC_MAX_ARCS)
            moves[count++] = make_move(source, number, s, effect);
    }
    block->moves = wsc_arena_copy(source->pomdp->arena, moves, count * sizeof *moves);
    block->move_count = count;
}

static double *joint_belief(const WscScenarioPomdp *source, const WscBelief *belief) {
    const WscHidden *hidden = source->model->hidden;
    double *joint = wsc_arena_new0(source->pomdp->arena, double, source->size);
    for (int state = 0; state < source->size; state++) {
        joint[state] = 1;
        for (int f = 1; f < hidden->factor_count; f++)
            if (source->strides[f])
                joint[state] *= wsc_belief_table(
                    belief)[hidden->factors[f].offset + factor_state(source, f, state)];
    }
    return joint;
}

static WscPlace place_of(const WscScenario *scenario) {
    return (WscPlace){scenario->path, 0, 0};
}

WscScenarioPomdp *wsc_scenario_pomdp_new(const WscOdds *odds, const WscPosition *from,
                                         const WscScenarioPart *part, WscDiags *diags) {
    const WscModel *model = from->model;
    const WscScenario *scenario = model->scenario;
    if (wsc_scenario_pomdp_size(model, part) > WSC_MAX_HIDDEN_STATES) {
        wsc_error(diags, place_of(scenario), "the hidden variables have more than %d joint values",
                  WSC_MAX_HIDDEN_STATES);
        wsc_hint(diags, "only alternatives that share nothing but the goal are planned apart");
        return NULL;
    }
    WscPomdp *pomdp = wsc_pomdp_new();
    WscScenarioPomdp *source = wsc_arena_new0(pomdp->arena, WscScenarioPomdp, 1);
    *source = (WscScenarioPomdp){
        .pomdp = pomdp,
        .model = model,
        .odds = odds,
        .part = part,
        .strides = wsc_arena_new0(pomdp->arena, int, model->hidden->factor_count),
        .block_keys = wsc_interner_new(),
        .effect_keys = wsc_interner_new(),
        .effects = g_ptr_array_new(),
        .position = wsc_position_copy(from),
        .key = wsc_arena_new0(pomdp->arena, int32_t, key_length(scenario)),
    };
    g_clear_pointer(&source->position->belief, wsc_belief_free);
    source->size = find_strides(model, part, source->strides);
    pomdp->start_block = block_at(source, from, false);
    pomdp->start = joint_belief(source, from->belief);
    pomdp->undiscounted = true;
    pomdp->expand = expand;
    pomdp->owner = source;
    return source;
}

void wsc_scenario_pomdp_free(WscScenarioPomdp *source) {
    if (!source)
        return;
    wsc_interner_free(source->block_keys);
    wsc_interner_free(source->effect_keys);
    g_ptr_array_unref(source->effects);
    wsc_position_free(source->position);
    wsc_pomdp_free(source->pomdp);
}

WscPomdp *wsc_scenario_pomdp(const WscScenarioPomdp *source) {
    return source->pomdp;
}

bool wsc_scenario_pomdp_whole(const WscScenarioPomdp *source, WscDiags *diags) {
    return source->arc_count <= WSC_MAX_ARCS ||
           wsc_error(diags, place_of(source->model->scenario),
                     "the services can change the hidden state in more than %d ways", WSC_MAX_ARCS);
}
