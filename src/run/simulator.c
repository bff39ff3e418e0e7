#include "run/simulator.h"

#include "base/clock.h"
#include "model/truth.h"
#include "run/regret.h"

#include <math.h>

static const double seconds_between_runs = 1;

struct WscSimulator {
    WscAdvisor *advisor;
    const WscWorld *world;
    WscAdvisorSettings settings;
    int max_calls;
    int64_t runs;
    double now;

    /* An advisor that learns nothing keeps the era's models, whose stated odds are the truth. */
    int era;
    WscExperience *no_experience;
    WscAdvisor *oracle;

    json_object *inputs; /* that the next three are for */
    WscRun *run;
    WscProblem *truth;
    WscReferee *referee; /* made when first needed */
    int32_t *values;
};

WscSimulator *wsc_simulator_new(WscAdvisor *advisor, const WscWorld *world,
                                const WscAdvisorSettings *settings, int max_calls) {
    WscSimulator *simulator = g_new(WscSimulator, 1);
    *simulator = (WscSimulator){
        .advisor = advisor,
        .world = world,
        .settings = {WSC_LEARN_OFF, settings->seed, .solve = settings->solve, .whole_plans = true},
        .max_calls = max_calls,
        .now = floor(wsc_wall_clock()),
        .era = WSC_NONE,
        .values = g_new(int32_t, world->eras[0].scenario->variable_count),
    };
    return simulator;
}

static void drop_run(WscSimulator *simulator) {
    g_clear_pointer(&simulator->referee, wsc_referee_free);
    g_clear_pointer(&simulator->truth, wsc_problem_unref);
    g_clear_pointer(&simulator->run, wsc_run_free);
}

static void leave_era(WscSimulator *simulator) {
    drop_run(simulator);
    g_clear_pointer(&simulator->oracle, wsc_advisor_free);
    g_clear_pointer(&simulator->no_experience, wsc_experience_free);
}

void wsc_simulator_free(WscSimulator *simulator) {
    if (!simulator)
        return;
    leave_era(simulator);
    g_free(simulator->values);
    g_free(simulator);
}

static bool prepare(WscSimulator *simulator, json_object *inputs, WscDiags *diags) {
    int era = wsc_world_era(simulator->world, simulator->runs);
    if (era != simulator->era) {
        const WscScenario *scenario = simulator->world->eras[era].scenario;
        leave_era(simulator);
        simulator->era = era;
        simulator->no_experience = wsc_experience_new(scenario);
        simulator->oracle =
            wsc_advisor_new(scenario, simulator->no_experience, &simulator->settings);
    }
    if (simulator->run && inputs == simulator->inputs) {
        wsc_run_restart(simulator->run);
        return true;
    }
    drop_run(simulator);
    simulator->inputs = inputs;
    simulator->truth = wsc_advisor_problem(simulator->oracle, inputs, diags);
    if (simulator->truth)
        simulator->run = wsc_run_new(simulator->advisor, inputs, simulator->max_calls, diags);
    return simulator->run != NULL;
}

static double draw_around(double mean, double spread, WscRandom *random) {
    return spread > 0 ? fmax(0, mean + spread * wsc_random_normal(random)) : mean;
}

/* Returns its true cost. The learner sees that only where the scenario reads a bill. */
static double make_call(WscSimulator *simulator, const WscRecordedAnswer *recorded,
                        WscRandom *random, WscCallResult *call) {
    const WscModel *model = simulator->truth->model;
    const WscOdds *odds = model->stated;
    const WscService *service = &model->scenario->services[call->service];
    int situation = wsc_model_situation(model, call->service, simulator->values);
    call->outcome = recorded->outcome != WSC_NONE
                        ? recorded->outcome
                        : wsc_truth_outcome(model, odds, situation, random);
    double latency = recorded->latency, cost = recorded->billed;
    if (isnan(latency))
        latency = draw_around(odds->latency[situation], service->latency_spread, random);
    if (isnan(cost))
        cost = draw_around(odds->cost[situation], service->cost_spread, random) +
               odds->outcome_cost[model->situations[situation].first_outcome + call->outcome];
    wsc_truth_apply(model, simulator->values, call->service, call->outcome, random);

    simulator->now += service->delay + latency;
    call->at = simulator->now;
    call->latency = call->outcome < service->declared_count ? latency : NAN;
    call->billed = wsc_outcome_is_billed(&service->outcomes[call->outcome]) ? cost : NAN;
    return cost + model->scenario->cost_per_second * (service->delay + latency);
}

static void set_the_scene(WscSimulator *simulator, const WscRecordedRun *script,
                          WscRandom *random) {
    const WscModel *model = simulator->truth->model;
    wsc_truth_start(model, simulator->values, random);
    for (int v = 0; script->hidden && v < model->scenario->variable_count; v++) {
        if (script->hidden[v] != WSC_NONE)
            simulator->values[v] = script->hidden[v];
    }
}

bool wsc_simulator_play(WscSimulator *simulator, const WscRecordedRun *script, GString *lessons,
                        WscSimulatedRun *result, WscDiags *diags) {
    static const WscRecordedAnswer unrecorded = {WSC_NONE, NAN, NAN};
    if (!prepare(simulator, script->inputs, diags))
        return false;
    if (!script->answers && !simulator->referee) {
        simulator->referee = wsc_referee_new(simulator->truth, diags);
        if (!simulator->referee)
            return false;
    }
    /* Learners that are given one seed meet the same luck, as far as they make the same calls. */
    WscRandom random =
        wsc_random_seeded(wsc_mix(simulator->settings.seed) ^ wsc_mix((uint64_t)++simulator->runs));
    set_the_scene(simulator, script, &random);
    simulator->now += seconds_between_runs;

    *result = (WscSimulatedRun){0};
    WscMove move;
    for (;; result->calls++) {
        if (!wsc_run_next(simulator->run, simulator->now, &move, diags))
            return false;
        if (simulator->referee)
            wsc_referee_watch(simulator->referee, simulator->run, move.service, diags);
        result->wound_down |= move.winding_down;
        if (move.service == WSC_NONE)
            break;
        WscCallResult call = {.service = move.service};
        const WscRecordedAnswer *answer =
            script->answers ? &script->answers[move.service] : &unrecorded;
        result->cost += make_call(simulator, answer, &random, &call);
        result->unrecorded_calls +=
            script->answers && answer->outcome == WSC_NONE &&
            simulator->truth->model->scenario->services[move.service].request;
        result->exploring_calls += move.exploring;
        wsc_run_tell(simulator->run, &call, lessons);
    }
    wsc_run_finish(simulator->run, lessons);
    result->reached_goal = move.ending == WSC_GOAL;
    if (!result->reached_goal)
        result->cost += wsc_model_give_up(simulator->truth->model, simulator->values);
    result->predicted_cost = wsc_run_predicted_cost(simulator->run);
    result->regret =
        simulator->referee ? wsc_referee_regret(simulator->referee, result->cost) : NAN;
    return true;
}

void wsc_simulator_divergences(WscSimulator *simulator, double *bits) {
    const WscModel *model = wsc_run_position(simulator->run)->model;
    g_autoptr(WscOdds) odds = wsc_advisor_odds(simulator->advisor, model);
    for (int service = 0; service < model->scenario->service_count; service++)
        bits[service] = wsc_divergence(simulator->truth->model, model, odds, service);
}
