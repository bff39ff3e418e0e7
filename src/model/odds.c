#include "model/model.h"

#include <string.h>

/* All figures lie in one block, which starts at availability. */
static size_t figure_count(const WscOdds *odds) {
    return 3 * (size_t)odds->situation_count + 2 * (size_t)odds->outcome_count;
}

WscOdds *wsc_odds_new(int situation_count, int outcome_count) {
    WscOdds shape = {.situation_count = situation_count, .outcome_count = outcome_count};
    WscOdds *odds = g_malloc0(sizeof shape + figure_count(&shape) * sizeof(double));
    *odds = shape;
    odds->availability = (double *)(odds + 1);
    odds->latency = odds->availability + situation_count;
    odds->cost = odds->latency + situation_count;
    odds->p = odds->cost + situation_count;
    odds->outcome_cost = odds->p + outcome_count;
    return odds;
}

WscOdds *wsc_odds_copy(const WscOdds *odds) {
    WscOdds *copy = wsc_odds_new(odds->situation_count, odds->outcome_count);
    wsc_odds_assign(copy, odds);
    return copy;
}

void wsc_odds_assign(WscOdds *to, const WscOdds *from) {
    memcpy(to->availability, from->availability, figure_count(from) * sizeof(double));
}

void wsc_odds_free(WscOdds *odds) {
    g_free(odds);
}

double wsc_outcome_chance(const WscModel *model, const WscOdds *odds, int situation, int outcome) {
    const WscSituation *where = &model->situations[situation];
    if (outcome == model->scenario->services[where->service].error)
        return 1 - odds->availability[situation];
    return odds->availability[situation] * odds->p[where->first_outcome + outcome];
}

double wsc_call_price(const WscModel *model, const WscOdds *odds, int situation) {
    const WscScenario *scenario = model->scenario;
    double delay = scenario->services[model->situations[situation].service].delay;
    return odds->cost[situation] + scenario->cost_per_second * (odds->latency[situation] + delay);
}
