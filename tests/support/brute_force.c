#include "brute_force.h"

#include "base/interner.h"

#include <math.h>

typedef struct {
    int state, next;
    double chance, cost;
    bool ends_call;
} Step;

typedef struct {
    const WscOdds *odds;
    WscInterner *keys;
    GPtrArray *positions;
    GArray *steps, *values;
} Space;

/* Takes the position over. */
static int state_of(const Space *space, WscPosition *position) {
    const WscScenario *scenario = position->model->scenario;
    g_autoptr(GArray) key = g_array_new(false, false, sizeof(int32_t));
    g_array_append_val(key, position->calls_left);
    g_array_append_vals(key, position->values, scenario->variable_count);
    for (int s = 0; s < scenario->service_count; s++) {
        int calls = scenario->services[s].calls, used = position->used[s];
        used = calls == WSC_UNLIMITED ? MIN(used, 0) : used == calls ? WSC_DROPPED : used;
        g_array_append_val(key, used);
    }
    guint state = wsc_intern(space->keys, key->data, key->len * sizeof(int32_t));
    if (state < space->positions->len)
        wsc_position_free(position);
    else
        g_ptr_array_add(space->positions, position);
    return (int)state;
}

static void add_call(const Space *space, int state, int number) {
    const WscPosition *position = space->positions->pdata[state];
    const WscScenario *scenario = position->model->scenario;
    const WscService *service = &scenario->services[number];
    int situation = wsc_model_situation(position->model, number, position->values);
    double time = scenario->cost_per_second * (space->odds->latency[situation] + service->delay);
    for (int o = 0; o < service->outcome_count; o++) {
        Step step = {state,
                     .chance = wsc_outcome_chance(position->model, space->odds, situation, o)};
        if (step.chance <= 0)
            continue;
        WscPosition *next = wsc_position_copy(position);
        step.cost = time + wsc_position_advance(next, space->odds, number, o);
        step.next = state_of(space, next);
        g_array_append_val(space->steps, step);
    }
    g_array_index(space->steps, Step, space->steps->len - 1).ends_call = true;
}

/* Values start at the price of giving up and only fall, so a free loop gains nothing. */
static double iterate(const Space *space) {
    double *values = (double *)(void *)space->values->data;
    for (double fall = INFINITY; fall > 1e-13;) {
        fall = 0;
        double total = 0;
        for (guint i = space->steps->len; i-- > 0;) {
            const Step *step = &g_array_index(space->steps, Step, i);
            total += step->chance * (step->cost + values[step->next]);
            if (i > 0 && !step[-1].ends_call)
                continue;
            fall = MAX(fall, values[step->state] - total);
            values[step->state] = MIN(values[step->state], total);
            total = 0;
        }
    }
    return values[0];
}

double brute_force(const WscPosition *from, const WscOdds *odds, int max_states) {
    const WscModel *model = from->model;
    g_autoptr(WscInterner) keys = wsc_interner_new();
    g_autoptr(GPtrArray) positions =
        g_ptr_array_new_with_free_func((GDestroyNotify)wsc_position_free);
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(double));
    Space space = {odds, keys, positions, steps, values};
    state_of(&space, wsc_position_copy(from));
    for (int state = 0; state < (int)positions->len; state++) {
        if ((int)positions->len > max_states)
            return NAN;
        const WscPosition *position = positions->pdata[state];
        WscScope scope = wsc_scenario_scope(model->scenario, model->inputs, position->values);
        double price = wsc_expr_holds(model->scenario->goal, &scope)
                           ? 0
                           : wsc_model_give_up(model, position->values);
        g_array_append_val(values, price);
        for (int s = 0; s < model->scenario->service_count; s++)
            if (wsc_position_allows(position, s))
                add_call(&space, state, s);
    }
    return iterate(&space);
}
