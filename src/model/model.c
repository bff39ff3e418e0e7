#include "model/model.h"

#include "model/condition.h"
#include "model/hidden.h"
#include "model/situations.h"

/* A run starts at value 0, which therefore cannot stand for a doubt. */
static bool can_mark_doubt(const WscScenario *scenario, const WscAssignment *set) {
    return set->variable < scenario->visible_count && !set->expr && set->value != 0;
}

static bool is_ever_changed(const WscScenario *scenario, const WscAssignment *mark) {
    for (int s = 0; s < scenario->service_count; s++) {
        for (int o = 0; o < scenario->services[s].outcome_count; o++) {
            const WscOutcome *outcome = &scenario->services[s].outcomes[o];
            for (const WscAssignment *set = outcome->sets; set < outcome->sets + outcome->set_count;
                 set++)
                if (set->variable == mark->variable && (set->expr || set->value != mark->value))
                    return true;
        }
    }
    return false;
}

/* Where in_doubt sets several values, one that nothing ever clears is only a record of it. */
static void add_doubts(WscModel *model, const WscOutcome *outcome, GArray *doubts) {
    const WscScenario *scenario = model->scenario;
    bool any_cleared = false;
    for (int i = 0; i < outcome->set_count && outcome->set_count > 1; i++)
        any_cleared |= can_mark_doubt(scenario, &outcome->sets[i]) &&
                       is_ever_changed(scenario, &outcome->sets[i]);
    for (int i = 0; i < outcome->set_count; i++) {
        const WscAssignment *set = &outcome->sets[i];
        if (!can_mark_doubt(scenario, set) ||
            wsc_model_is_doubt(model, set->variable, set->value) ||
            (any_cleared && !is_ever_changed(scenario, set)))
            continue;
        g_array_append_vals(doubts, &(WscDoubt){set->variable, set->value}, 1);
        model->doubts = (const WscDoubt *)(void *)doubts->data;
        model->doubt_count++;
    }
}

static void find_doubts(WscModel *model) {
    const WscScenario *scenario = model->scenario;
    GArray *doubts = wsc_arena_adopt(model->arena, g_array_new(false, false, sizeof(WscDoubt)),
                                     (GDestroyNotify)g_array_unref);
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        if (service->in_doubt != WSC_NONE)
            add_doubts(model, &service->outcomes[service->in_doubt], doubts);
    }
    bool *resolves = wsc_arena_new0(model->arena, bool, scenario->service_count);
    g_autofree int32_t *values = wsc_unknown_values(scenario);
    for (int s = 0; s < scenario->service_count && model->doubt_count; s++)
        resolves[s] = !wsc_condition_can_hold(model, scenario->services[s].when, values, false);
    model->resolves_doubt = resolves;
}

WscModel *wsc_model_new(const WscScenario *scenario, json_object *inputs, WscDiags *diags) {
    WscArena *arena = wsc_arena_new();
    g_autoptr(WscModel) model = wsc_arena_new0(arena, WscModel, 1);
    model->arena = arena;
    model->scenario = scenario;
    model->inputs = wsc_arena_adopt(arena, json_object_get(inputs), wsc_json_release);
    find_doubts(model);
    if (!wsc_situations_find(model, diags))
        return NULL;
    if (scenario->variable_count > scenario->visible_count) {
        model->hidden =
            wsc_arena_adopt(arena, wsc_hidden_new(model, diags), (GDestroyNotify)wsc_hidden_free);
        if (!model->hidden)
            return NULL;
    }
    return g_steal_pointer(&model);
}

void wsc_model_free(WscModel *model) {
    if (model)
        wsc_arena_free(model->arena);
}

double wsc_model_amount(const WscModel *model, const WscAmount *amount, const int32_t *values) {
    const WscCase *chosen = wsc_amount_case(model, amount, values);
    return chosen ? wsc_case_number(model, chosen) : 0;
}

double wsc_model_give_up(const WscModel *model, const int32_t *values) {
    return wsc_model_amount(model, &model->scenario->give_up, values);
}

void wsc_model_apply(const WscModel *model, const WscOutcome *outcome, const int32_t *before,
                     int32_t *after) {
    for (int i = 0; i < outcome->set_count; i++) {
        const WscAssignment *set = &outcome->sets[i];
        if (set->variable < model->scenario->visible_count)
            after[set->variable] = wsc_assigned_value(model, set, before);
    }
}

bool wsc_model_is_doubt(const WscModel *model, int variable, int value) {
    for (int d = 0; d < model->doubt_count; d++)
        if (model->doubts[d].variable == variable && model->doubts[d].value == value)
            return true;
    return false;
}

bool wsc_model_in_doubt(const WscModel *model, const int32_t *values) {
    for (int d = 0; d < model->doubt_count; d++)
        if (values[model->doubts[d].variable] == model->doubts[d].value)
            return true;
    return false;
}

bool wsc_model_strands(const WscModel *model, const WscOutcome *outcome) {
    if (outcome->kind != WSC_DOUBTED)
        return false;
    for (int i = 0; i < outcome->set_count; i++)
        if (can_mark_doubt(model->scenario, &outcome->sets[i]))
            return false;
    return true;
}
