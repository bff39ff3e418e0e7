#include "learn/sarsa.h"

#include "learn/unfold.h"

#include <math.h>

/* A loop of free calls never changes its own values, so the pilot leads out of it. */
enum { MOST_FREE_CALLS = 50, MOST_POSITIONS = 1000000 };

typedef struct {
    uint64_t state;
    int service;
    double eligibility;
    double change; /* by this run: it counts at once here, and for others when the run ends */
} Trace;

void wsc_episode_start(WscEpisode *episode, WscProblem *problem) {
    GArray *traces = episode->traces ? episode->traces : g_array_new(FALSE, FALSE, sizeof(Trace));
    *episode = (WscEpisode){.problem = problem, .traces = g_array_set_size(traces, 0)};
}

void wsc_episode_clear(WscEpisode *episode) {
    g_clear_pointer(&episode->traces, g_array_unref);
}

static const WscSarsaSettings *settings_of(const WscEpisode *episode) {
    return &episode->problem->student->settings.sarsa;
}

static uint64_t context_key(const WscModel *model) {
    uint64_t key = 0;
    for (int i = 0; i < model->scenario->input_count; i++) {
        const WscInput *input = &model->scenario->inputs[i];
        if (wsc_input_keys_learning(model->scenario, i))
            key += wsc_mix(
                wsc_name_hash(input->name) ^
                wsc_name_hash(wsc_json_text(json_object_object_get(model->inputs, input->name))));
    }
    return key;
}

static bool enter_state(WscEpisode *episode, const WscPosition *position, WscDiags *diags) {
    const WscSarsaSettings *settings = settings_of(episode);
    episode->state = (WscSarsaState){wsc_position_key(position, settings->belief_levels) +
                                         context_key(position->model),
                                     0, WSC_NONE};
    episode->knows_state = true;
    if (settings->from_zero)
        return true;
    const WscRoute *stated = wsc_chart_route(episode->problem->stated, position, diags);
    if (!stated)
        return false;
    episode->state.stated_cost = stated->expected_cost;
    episode->state.stated_service = stated->plan->nodes[0].service;
    return true;
}

static double stated_price(const WscPosition *position, int service) {
    const WscModel *model = position->model;
    g_autofree double *chances = g_new(double, model->scenario->services[service].outcome_count);
    return wsc_position_chances(position, model->stated, service, chances);
}

static Trace *find_trace(const WscEpisode *episode, int service) {
    for (guint i = 0; i < episode->traces->len; i++) {
        Trace *trace = &g_array_index(episode->traces, Trace, i);
        if (trace->state == episode->state.key && trace->service == service)
            return trace;
    }
    return NULL;
}

static const WscLearnedValue *learned_value(const WscEpisode *episode, int service) {
    const WscProblem *problem = episode->problem;
    return wsc_experience_value(problem->student->experience, episode->state.key,
                                problem->model->scenario->services[service].name);
}

static double value_of(const WscEpisode *episode, const WscPosition *position, int service) {
    const WscLearnedValue *learned = learned_value(episode, service);
    const Trace *trace = find_trace(episode, service);
    double value = episode->state.stated_cost;
    if (!settings_of(episode)->from_zero && service != episode->state.stated_service)
        value += stated_price(position, service);
    return value + (learned ? learned->change : 0) + (trace ? trace->change : 0);
}

/* WSC_NONE to give up. Ties go to the stated plan. */
static int greedy_service(const WscEpisode *episode, const WscPosition *position) {
    const WscScenario *scenario = position->model->scenario;
    int best = WSC_NONE;
    double least = wsc_position_stop_cost(position);
    for (int service = 0; service < scenario->service_count; service++) {
        bool stated = service == episode->state.stated_service;
        if (!wsc_position_allows(position, service) ||
            !(stated || scenario->services[service].explore || learned_value(episode, service)))
            continue;
        double value = value_of(episode, position, service);
        if (value < least || (value == least && stated)) {
            least = value;
            best = service;
        }
    }
    return best;
}

/* Chance alone makes no decision, and no call that has effects. WSC_NONE if there is no other. */
static int random_service(const WscPosition *position, WscRandom *random) {
    const WscScenario *scenario = position->model->scenario;
    int chosen = WSC_NONE;
    size_t candidates = 0;
    for (int service = 0; service < scenario->service_count; service++) {
        const WscService *declared = &scenario->services[service];
        if (declared->explore && declared->request && declared->effects == WSC_NO_EFFECTS &&
            wsc_position_allows(position, service) && wsc_random_below(random, ++candidates) == 0)
            chosen = service;
    }
    return chosen;
}

static double present_epsilon(const WscEpisode *episode) {
    const WscSarsaSettings *settings = settings_of(episode);
    double runs = episode->problem->student->experience->runs;
    return settings->epsilon_half_life > 0
               ? settings->epsilon * exp2(-runs / settings->epsilon_half_life)
               : settings->epsilon;
}

/* Equation 4, then the decay of equation 5. */
static void update(WscEpisode *episode, double next_value) {
    const WscSarsaSettings *settings = settings_of(episode);
    double delta = episode->last_cost + settings->gamma * next_value - episode->last_value;
    for (guint i = 0; i < episode->traces->len; i++) {
        Trace *trace = &g_array_index(episode->traces, Trace, i);
        trace->change += settings->alpha * delta * trace->eligibility;
        trace->eligibility *= settings->gamma * settings->lambda;
    }
    episode->awaits_update = false;
}

static bool choose_call(WscEpisode *episode, WscPilot *pilot, const WscPosition *position,
                        double now, WscAdvice *advice, WscDiags *diags) {
    if (!enter_state(episode, position, diags))
        return false;
    if (episode->free_calls < MOST_FREE_CALLS)
        advice->service = greedy_service(episode, position);
    if (advice->service == WSC_NONE && !wsc_pilot_choose(pilot, position, now, advice, diags))
        return false;
    WscRandom *random = &episode->problem->student->random;
    if (wsc_random_uniform(random) < present_epsilon(episode)) {
        int service = random_service(position, random);
        if (service != WSC_NONE && service != advice->service)
            *advice = (WscAdvice){service, true};
    }
    return true;
}

bool wsc_episode_choose(WscEpisode *episode, WscPilot *pilot, const WscPosition *position,
                        double now, WscAdvice *advice, WscDiags *diags) {
    *advice = (WscAdvice){WSC_NONE, false};
    if (wsc_position_allows_any(position) &&
        !choose_call(episode, pilot, position, now, advice, diags))
        return false;
    if (episode->awaits_update)
        update(episode, advice->service == WSC_NONE ? wsc_position_stop_cost(position)
                                                    : value_of(episode, position, advice->service));
    return true;
}

/* The rest of equation 5: the call's trace is replaced, and those of its rivals are cleared. */
void wsc_episode_call(WscEpisode *episode, const WscPosition *position, int service) {
    for (guint i = 0; i < episode->traces->len; i++) {
        Trace *trace = &g_array_index(episode->traces, Trace, i);
        if (trace->state == episode->state.key || !episode->knows_state)
            trace->eligibility = 0;
    }
    episode->awaits_update = episode->knows_state;
    if (!episode->knows_state)
        return;
    episode->knows_state = false;
    episode->last_value = value_of(episode, position, service);
    Trace *known = find_trace(episode, service);
    Trace trace = {episode->state.key, service, 1, 0};
    if (known)
        known->eligibility = 1;
    else
        g_array_append_val(episode->traces, trace);
}

void wsc_episode_pay(WscEpisode *episode, double cost) {
    episode->last_cost = cost;
    episode->free_calls = cost > 0 ? 0 : episode->free_calls + 1;
}

void wsc_episode_finish(WscEpisode *episode, GString *log) {
    const WscProblem *problem = episode->problem;
    for (guint i = 0; i < episode->traces->len; i++) {
        const Trace *trace = &g_array_index(episode->traces, Trace, i);
        WscLesson lesson = {.kind = WSC_LESSON_VALUE,
                            .service = problem->model->scenario->services[trace->service].name,
                            .state = trace->state,
                            .amount = trace->change};
        if (isfinite(lesson.amount))
            wsc_experience_learn(problem->student->experience, &lesson, log);
    }
    g_array_set_size(episode->traces, 0);
}

typedef struct {
    WscEpisode episode;
    WscChart *fallback;
    WscDiags *diags;
} Greedy;

static bool choose_greedily(const WscPosition *position, WscChoice *choice, void *data) {
    Greedy *greedy = data;
    WscEpisode *episode = &greedy->episode;
    if (!wsc_position_allows_any(position))
        return true;
    if (!enter_state(episode, position, greedy->diags))
        return false;
    if (wsc_experience_value(episode->problem->student->experience, episode->state.key, NULL))
        choice->service = greedy_service(episode, position);
    if (choice->service != WSC_NONE)
        return true;
    const WscRoute *route = wsc_chart_route(greedy->fallback, position, greedy->diags);
    choice->plan = route ? route->plan : NULL;
    return route != NULL;
}

static uint64_t key_of(const WscPosition *position, void *data) {
    Greedy *greedy = data;
    return wsc_position_key(position, settings_of(&greedy->episode)->belief_levels);
}

WscPlan *wsc_sarsa_plan(WscProblem *problem, WscChart *fallback, WscDiags *diags) {
    Greedy greedy = {.fallback = fallback, .diags = diags};
    wsc_episode_start(&greedy.episode, problem);
    WscRule rule = {choose_greedily, key_of, &greedy, MOST_POSITIONS};
    size_t errors = wsc_diags_errors(diags);
    WscPlan *plan = wsc_unfold(&rule, NULL, fallback->surveyor->model, fallback->odds);
    wsc_episode_clear(&greedy.episode);
    if (!plan && wsc_diags_errors(diags) == errors)
        wsc_error(diags, WSC_NOWHERE, "SARSA's policy has more than %d states", MOST_POSITIONS);
    return plan;
}
