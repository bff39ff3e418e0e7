#include "model/truth.h"

#include "model/hidden.h"

#include <string.h>

static int draw_value(const WscModel *model, int variable, const WscAmount *amounts,
                      const int32_t *values, WscRandom *random) {
    g_autofree double *chances = wsc_distribution(model, variable, amounts, values);
    return (int)wsc_random_pick(random, chances, model->scenario->variables[variable].value_count);
}

void wsc_truth_start(const WscModel *model, int32_t *values, WscRandom *random) {
    const WscScenario *scenario = model->scenario;
    memset(values, 0, scenario->variable_count * sizeof *values);
    for (int v = scenario->visible_count; v < scenario->variable_count; v++)
        values[v] = draw_value(model, v, scenario->variables[v].prior, values, random);
}

int wsc_truth_outcome(const WscModel *model, const WscOdds *odds, int situation,
                      WscRandom *random) {
    const WscService *service = &model->scenario->services[model->situations[situation].service];
    double left = wsc_random_uniform(random);
    int drawn = 0;
    for (int o = 0; o < service->outcome_count && left >= 0; o++) {
        double chance = wsc_outcome_chance(model, odds, situation, o);
        if (chance > 0)
            drawn = o;
        left -= chance;
    }
    return drawn;
}

void wsc_truth_apply(const WscModel *model, int32_t *values, int service, int outcome,
                     WscRandom *random) {
    const WscOutcome *taken = &model->scenario->services[service].outcomes[outcome];
    if (taken->set_count == 0)
        return;
    g_autofree int32_t *before =
        g_memdup2(values, model->scenario->variable_count * sizeof *values);
    for (const WscAssignment *set = taken->sets; set < taken->sets + taken->set_count; set++)
        values[set->variable] =
            set->distribution ? draw_value(model, set->variable, set->distribution, before, random)
                              : wsc_assigned_value(model, set, before);
}
