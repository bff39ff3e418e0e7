#include "model/position.h"

#include "model/belief.h"
#include "model/condition.h"

#include <string.h>

const char *wsc_ending_name(WscEnding ending) {
    static const char *const names[] = {"going_on", "goal", "gave_up", "in_doubt"};
    return names[ending];
}

/* The position is followed by its values, room for the values before a call, and its counts. */
static size_t tail_size(const WscScenario *scenario) {
    return (2 * (size_t)scenario->variable_count + scenario->service_count) * sizeof(int32_t);
}

static WscPosition *allocate(const WscModel *model) {
    WscPosition *position = g_malloc0(sizeof *position + tail_size(model->scenario));
    position->model = model;
    position->values = (int32_t *)(position + 1);
    position->used = position->values + 2 * model->scenario->variable_count;
    return position;
}

WscPosition *wsc_position_new(const WscModel *model) {
    WscPosition *position = allocate(model);
    position->calls_left = model->scenario->horizon;
    position->belief = wsc_belief_new(model);
    return position;
}

WscPosition *wsc_position_copy(const WscPosition *position) {
    WscPosition *copy = allocate(position->model);
    memcpy(copy->values, position->values, tail_size(position->model->scenario));
    copy->calls = position->calls;
    copy->calls_left = position->calls_left;
    copy->stranded = position->stranded;
    copy->belief = wsc_belief_copy(position->belief);
    return copy;
}

void wsc_position_reset(WscPosition *position) {
    memset(position->values, 0, tail_size(position->model->scenario));
    position->calls = 0;
    position->calls_left = position->model->scenario->horizon;
    position->stranded = false;
    wsc_belief_reset(position->belief);
}

void wsc_position_free(WscPosition *position) {
    if (position)
        wsc_belief_free(position->belief);
    g_free(position);
}

static bool at_goal(const WscPosition *position) {
    return wsc_condition_holds(position->model, position->model->scenario->goal, position->values);
}

WscEnding wsc_position_ending(const WscPosition *position) {
    if (position->stranded || position->calls_left == 0 || at_goal(position))
        return wsc_position_stop(position);
    return WSC_GOING_ON;
}

WscEnding wsc_position_stop(const WscPosition *position) {
    if (position->stranded || wsc_model_in_doubt(position->model, position->values))
        return WSC_IN_DOUBT;
    return at_goal(position) ? WSC_GOAL : WSC_GAVE_UP;
}

bool wsc_position_allows(const WscPosition *position, int service) {
    const WscModel *model = position->model;
    const WscService *declared = &model->scenario->services[service];
    int used = position->used[service];
    if (used == WSC_DROPPED || (declared->calls != WSC_UNLIMITED && used >= declared->calls))
        return false;
    if (!model->resolves_doubt[service] && wsc_model_in_doubt(model, position->values))
        return false;
    return wsc_condition_holds(model, declared->when, position->values) &&
           wsc_position_ending(position) == WSC_GOING_ON;
}

double wsc_position_stop_cost(const WscPosition *position) {
    if (wsc_position_stop(position) == WSC_GOAL)
        return 0;
    return position->belief ? wsc_belief_give_up(position->belief, position->values)
                            : wsc_model_give_up(position->model, position->values);
}

double wsc_position_chances(const WscPosition *position, const WscOdds *odds, int service,
                            double *chances) {
    if (position->belief)
        return wsc_belief_chances(position->belief, odds, position->values, service, chances);
    const WscModel *model = position->model;
    int situation = wsc_model_situation(model, service, position->values);
    const double *costs = odds->outcome_cost + model->situations[situation].first_outcome;
    double cost = wsc_call_price(model, odds, situation);
    for (int outcome = 0; outcome < model->scenario->services[service].outcome_count; outcome++) {
        chances[outcome] = wsc_outcome_chance(model, odds, situation, outcome);
        cost += chances[outcome] * costs[outcome];
    }
    return cost;
}

static double observe(WscPosition *position, const WscOdds *odds, int service, int outcome) {
    if (position->belief)
        return wsc_belief_update(position->belief, odds, position->values, service, outcome);
    int situation = wsc_model_situation(position->model, service, position->values);
    int first_outcome = position->model->situations[situation].first_outcome;
    return odds->cost[situation] + odds->outcome_cost[first_outcome + outcome];
}

double wsc_position_advance(WscPosition *position, const WscOdds *odds, int service, int outcome) {
    const WscModel *model = position->model;
    const WscService *declared = &model->scenario->services[service];
    double cost = observe(position, odds, service, outcome);

    int32_t *before = position->values + model->scenario->variable_count;
    memcpy(before, position->values, model->scenario->variable_count * sizeof *before);
    wsc_model_apply(model, &declared->outcomes[outcome], before, position->values);

    if (outcome == declared->error && !declared->again)
        position->used[service] = WSC_DROPPED;
    else if (position->used[service] != WSC_DROPPED)
        position->used[service]++;
    position->calls++;
    if (position->calls_left > 0)
        position->calls_left--;
    position->stranded |= wsc_model_strands(model, &declared->outcomes[outcome]);
    return cost;
}
