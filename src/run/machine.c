#include "run/machine.h"

#include "learn/identify.h"
#include "learn/sarsa.h"
#include "learn/teach.h"

#include <math.h>

struct WscRun {
    WscProblem *problem;
    WscPilot pilot;
    WscEpisode episode;
    WscPosition *position;
    int max_calls;
    WscAdvice advice; /* the last that was given */
    bool winding_down, has_taught, met_input_fault;
    GArray *steps;
    double cost;
    json_object *saved;
    const char **answers; /* room for the parts of any outcome */
};

static int most_groups(const WscScenario *scenario) {
    int most = 1;
    for (int s = 0; s < scenario->service_count; s++)
        most = MAX(most, scenario->services[s].group_count);
    return most;
}

static bool sarsa_chooses(const WscRun *run) {
    return run->problem->student->settings.learner == WSC_LEARN_SARSA && !run->problem->frozen &&
           !run->winding_down;
}

WscRun *wsc_run_new(WscAdvisor *advisor, json_object *inputs, int max_calls, WscDiags *diags) {
    WscProblem *problem = wsc_advisor_problem(advisor, inputs, diags);
    if (!problem)
        return NULL;
    WscRun *run = g_new0(WscRun, 1);
    run->problem = problem;
    run->position = wsc_position_new(problem->model);
    run->max_calls = max_calls;
    run->steps = g_array_new(FALSE, FALSE, sizeof(WscStep));
    run->saved = json_object_new_object();
    run->answers = g_new(const char *, most_groups(problem->model->scenario));
    wsc_run_restart(run);
    return run;
}

void wsc_run_restart(WscRun *run) {
    wsc_pilot_start(&run->pilot, run->problem);
    wsc_position_reset(run->position);
    run->advice = (WscAdvice){WSC_NONE, false};
    run->winding_down = run->has_taught = run->met_input_fault = false;
    if (sarsa_chooses(run))
        wsc_episode_start(&run->episode, run->problem);
    g_array_set_size(run->steps, 0);
    run->cost = 0;
    if (json_object_object_length(run->saved) > 0) {
        json_object_put(run->saved);
        run->saved = json_object_new_object();
    }
}

void wsc_run_free(WscRun *run) {
    if (!run)
        return;
    g_free((void *)run->answers);
    json_object_put(run->saved);
    g_array_unref(run->steps);
    wsc_position_free(run->position);
    wsc_episode_clear(&run->episode);
    wsc_pilot_clear(&run->pilot);
    wsc_problem_unref(run->problem);
    g_free(run);
}

/* Gives the run a near horizon, so that the planner finds the cheapest way out. */
static bool start_winding_down(WscRun *run) {
    WscPosition *position = run->position;
    if (run->winding_down || position->calls < run->max_calls || !wsc_position_allows_any(position))
        return false;
    int left = MAX(0, WSC_CALLS_TO_WIND_DOWN - (position->calls - run->max_calls));
    if (position->calls_left == WSC_UNLIMITED || position->calls_left > left)
        position->calls_left = left;
    wsc_pilot_replan(&run->pilot);
    return run->winding_down = true;
}

bool wsc_run_next(WscRun *run, double now, WscMove *move, WscDiags *diags) {
    bool winding_down = start_winding_down(run);
    bool chosen = sarsa_chooses(run)
                      ? wsc_episode_choose(&run->episode, &run->pilot, run->position, now,
                                           &run->advice, diags)
                      : wsc_pilot_choose(&run->pilot, run->position, now, &run->advice, diags);
    if (!chosen)
        return false;
    *move = (WscMove){run->advice.service, WSC_GOING_ON, run->advice.exploring, winding_down};
    if (move->service == WSC_NONE)
        move->ending = wsc_position_stop(run->position);
    return true;
}

/* Returns the cost of the call as the plan has it. */
static double advance(WscRun *run, int service, int outcome, json_object *saved) {
    if (saved) {
        json_object_object_foreach(saved, name, value) {
            json_object_object_add(run->saved, name, json_object_get(value));
        }
    }
    wsc_pilot_follow(&run->pilot, service, outcome);
    return wsc_position_advance(run->position, run->pilot.outlook.usual->odds, service, outcome);
}

static void add_step(WscRun *run, WscStep step) {
    g_array_append_val(run->steps, step);
    run->cost += step.cost;
}

static bool last_call_failed(const WscRun *run, int service) {
    const WscService *declared = &run->problem->model->scenario->services[service];
    for (guint i = run->steps->len; i > 0 && run->position->used[service] != 0; i--) {
        const WscStep *step = &g_array_index(run->steps, WscStep, i - 1);
        if (step->service == service)
            return step->outcome >= declared->declared_count;
    }
    return false;
}

static bool is_learning(const WscRun *run) {
    return run->problem->student->settings.learner != WSC_LEARN_OFF;
}

static void teach(WscRun *run, const WscCallResult *result, GString *lessons) {
    const WscProblem *problem = run->problem;
    int situation = wsc_model_situation(problem->model, result->service, run->position->values);
    WscLesson lesson = wsc_call_lesson(problem->model, problem->contexts, situation,
                                       result->outcome, run->answers);
    lesson.at = result->at;
    lesson.latency = result->latency;
    lesson.billed = result->billed;
    lesson.opens_run = !run->has_taught;
    lesson.repeats_error = !lesson.outcome && last_call_failed(run, result->service);
    wsc_experience_learn(problem->student->experience, &lesson, lessons);
    run->has_taught = true;
}

static double price_of_time(const WscRun *run, const WscCallResult *result) {
    const WscScenario *scenario = run->problem->model->scenario;
    const WscService *service = &scenario->services[result->service];
    return scenario->cost_per_second *
           (service->delay + (isnan(result->latency) ? service->latency : result->latency));
}

void wsc_run_tell(WscRun *run, const WscCallResult *result, GString *lessons) {
    run->met_input_fault |= result->input_fault;
    if (is_learning(run) && !result->input_fault)
        teach(run, result, lessons);
    if (sarsa_chooses(run))
        wsc_episode_call(&run->episode, run->position, result->service);
    double planned = advance(run, result->service, result->outcome, result->saved);
    WscStep step = {result->service, result->outcome,
                    isnan(result->billed) ? planned : result->billed,
                    run->advice.exploring && run->advice.service == result->service};
    add_step(run, step);
    if (sarsa_chooses(run))
        wsc_episode_pay(&run->episode, step.cost + price_of_time(run, result));
    run->advice = (WscAdvice){WSC_NONE, false};
}

bool wsc_run_replay(WscRun *run, const WscStep *step, json_object *saved) {
    if (wsc_position_ending(run->position) != WSC_GOING_ON ||
        !wsc_position_allows(run->position, step->service))
        return false;
    advance(run, step->service, step->outcome, saved);
    add_step(run, *step);
    run->has_taught = true;
    return true;
}

static void infer_hidden_odds(WscRun *run, GString *lessons) {
    WscProblem *problem = run->problem;
    const WscLearnable *learnable = wsc_problem_learnable(problem);
    WscPastRun past = {problem->model, problem->contexts, run->pilot.outlook.usual->odds, NULL, 0};
    past.steps = wsc_run_steps(run, &past.step_count);
    if (learnable)
        wsc_learn_by_inference(problem->student->experience, &past, learnable, lessons);
}

void wsc_run_finish(WscRun *run, GString *lessons) {
    if (!is_learning(run) || run->met_input_fault)
        return;
    if (run->steps->len == 0)
        wsc_experience_learn(run->problem->student->experience,
                             &(WscLesson){.kind = WSC_LESSON_IDLE_RUN}, lessons);
    else if (run->episode.traces)
        wsc_episode_finish(&run->episode, lessons);
    else if (run->position->belief && wsc_has_hidden_odds(run->problem->model))
        infer_hidden_odds(run, lessons);
}

const WscPosition *wsc_run_position(const WscRun *run) {
    return run->position;
}

const WscStep *wsc_run_steps(const WscRun *run, int *count) {
    *count = (int)run->steps->len;
    return (const WscStep *)(void *)run->steps->data;
}

double wsc_run_cost(const WscRun *run) {
    return run->cost;
}

json_object *wsc_run_saved(const WscRun *run) {
    return run->saved;
}

WscCursor wsc_run_course(const WscRun *run) {
    return sarsa_chooses(run) ? (WscCursor){NULL, 0} : wsc_pilot_course(&run->pilot);
}

double wsc_run_predicted_cost(const WscRun *run) {
    return sarsa_chooses(run) ? NAN : run->pilot.predicted_cost;
}
