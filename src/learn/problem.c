#include "learn/problem.h"

#include "learn/identify.h"

#include <math.h>

/* Plans are made again when lessons have moved the figures by this much, summed and relative. */
static const double counter_tolerance = 0.01, adaptive_tolerance = 0.2;
/* The planner's work that one run pays for. Dearer plans are made less often. */
static const double work_for_a_run = 5000;

void wsc_outlook_clear(WscOutlook *outlook) {
    wsc_chart_unref(outlook->usual);
    wsc_chart_unref(outlook->best);
    wsc_chart_unref(outlook->hopeful);
    wsc_chart_unref(outlook->venture);
    *outlook = (WscOutlook){0};
}

WscProblem *wsc_problem_new(WscStudent *student, WscModel *model) {
    WscProblem *problem = g_rc_box_new0(WscProblem);
    problem->student = student;
    problem->model = model;
    problem->contexts = wsc_contexts_new(model);
    problem->surveyor =
        (WscSurveyor){model, wsc_planner_new(model), student->settings.solve, WSC_FINE_BELIEF, 0};
    problem->surveyor.settings.partial = !student->settings.whole_plans;
    problem->stated_surveyor = problem->surveyor;
    if (student->settings.learner == WSC_LEARN_SARSA && model->hidden) {
        /* SARSA asks at every belief that it meets, and only for a value to start from. */
        problem->stated_surveyor.settings.precision = 0.02;
        problem->stated_surveyor.settings.time_limit = 0.05;
        problem->stated_surveyor.belief_levels = 100;
    }
    problem->stated = wsc_chart_new(&problem->stated_surveyor, wsc_odds_copy(model->stated));
    problem->frozen = student->frozen ? wsc_route_ref(student->frozen) : NULL;
    problem->down = g_array_new(FALSE, FALSE, sizeof(int));
    return problem;
}

WscProblem *wsc_problem_ref(WscProblem *problem) {
    return g_rc_box_acquire(problem);
}

static void clear_problem(void *pointer) {
    WscProblem *problem = pointer;
    wsc_outlook_clear(&problem->outlook);
    wsc_chart_unref(problem->probe);
    wsc_chart_unref(problem->stated);
    g_clear_pointer(&problem->frozen, wsc_route_unref);
    g_free(problem->learnable);
    g_array_unref(problem->down);
    wsc_planner_free(problem->surveyor.planner);
    g_strfreev(problem->contexts);
    wsc_model_free(problem->model);
}

void wsc_problem_unref(WscProblem *problem) {
    g_rc_box_release_full(problem, clear_problem);
}

const WscBreaker *wsc_student_outage(const WscStudent *student, int service) {
    if (student->settings.learner != WSC_LEARN_ADAPTIVE)
        return NULL;
    const WscService *declared = &student->experience->scenario->services[service];
    const WscRecord *record = wsc_experience_record(student->experience, declared->name);
    return record && record->breaker.down && declared->error != WSC_NONE ? &record->breaker : NULL;
}

WscOdds *wsc_hopeful_odds(const WscModel *model, const WscOdds *odds) {
    WscOdds *hopeful = NULL;
    for (int s = 0; s < model->situation_count; s++) {
        if (odds->availability[s] >= model->stated->availability[s] - 1e-12)
            continue;
        if (!hopeful)
            hopeful = wsc_odds_copy(odds);
        hopeful->availability[s] = model->stated->availability[s];
    }
    return hopeful;
}

static bool probe_due(const WscStudent *student, int service, double now) {
    const WscBreaker *outage = wsc_student_outage(student, service);
    const WscMoment *probed = &student->probed[service];
    return !outage ||
           wsc_breaker_probe_due(outage, probed->run, probed->at, student->experience->runs, now);
}

static void take_down(const WscModel *model, WscOdds *odds, int service) {
    for (int s = model->first_situation[service]; s < model->first_situation[service + 1]; s++)
        odds->availability[s] = 0;
}

static WscOdds *without_the_down(const WscProblem *problem, WscOdds *odds) {
    for (guint i = 0; i < problem->down->len; i++)
        take_down(problem->model, odds, g_array_index(problem->down, int, i));
    return odds;
}

static void renew_outlook(WscProblem *problem) {
    const WscStudent *student = problem->student;
    const WscModel *model = problem->model;
    WscOutlook *outlook = &problem->outlook;
    WscChart *venture = g_steal_pointer(&outlook->venture);
    wsc_outlook_clear(outlook);
    outlook->venture = venture;
    g_clear_pointer(&problem->probe, wsc_chart_unref);
    if (problem->shocks != student->experience->shocks)
        problem->venture_left = 0;
    problem->runs = student->experience->runs;
    problem->movement = student->experience->movement;
    problem->shocks = student->experience->shocks;

    g_array_set_size(problem->down, 0);
    for (int service = 0; service < model->scenario->service_count; service++) {
        if (wsc_student_outage(student, service))
            g_array_append_val(problem->down, service);
    }
    WscReading reading = {student->experience, student->settings.learner, NULL, 0};
    WscOdds *usual = wsc_estimate_odds(&reading, model, problem->contexts);
    outlook->usual = wsc_chart_new(&problem->surveyor, usual);
    outlook->best =
        problem->down->len == 0
            ? wsc_chart_ref(outlook->usual)
            : wsc_chart_new(&problem->surveyor, without_the_down(problem, wsc_odds_copy(usual)));
    WscOdds *hopeful = wsc_hopeful_odds(model, outlook->best->odds);
    outlook->hopeful = hopeful ? wsc_chart_new(&problem->surveyor, hopeful) : NULL;
}

static bool outlook_is_stale(const WscProblem *problem) {
    const WscExperience *experience = problem->student->experience;
    WscLearner learner = problem->student->settings.learner;
    if (!problem->outlook.usual)
        return true;
    if (learner == WSC_LEARN_OFF)
        return false;
    if (experience->shocks != problem->shocks)
        return true;
    double age = experience->runs - problem->runs;
    if (age < fmin(floor((double)problem->surveyor.work / work_for_a_run), problem->runs))
        return false;
    /* Latencies and bills, and drift among many calls, add no movement. */
    return age > fmin(problem->runs / 16, 256) ||
           experience->movement - problem->movement >
               (learner == WSC_LEARN_COUNTER ? counter_tolerance : adaptive_tolerance);
}

void wsc_problem_outlook(WscProblem *problem, WscOutlook *outlook) {
    if (outlook_is_stale(problem))
        renew_outlook(problem);
    *outlook =
        (WscOutlook){wsc_chart_ref(problem->outlook.usual), wsc_chart_ref(problem->outlook.best),
                     wsc_chart_ref(problem->outlook.hopeful), NULL};
}

/* The best estimate, with those services up again whose probe is due. NULL if none is. */
static WscChart *probe_chart(WscProblem *problem, double now) {
    uint64_t set = 0;
    for (guint i = 0; i < problem->down->len; i++) {
        int service = g_array_index(problem->down, int, i);
        if (probe_due(problem->student, service, now))
            set += wsc_mix((uint64_t)service + 1);
    }
    if (set == 0)
        return NULL;
    if (problem->probe && problem->probe_set == set)
        return problem->probe;
    WscOdds *odds = wsc_odds_copy(problem->outlook.usual->odds);
    for (guint i = 0; i < problem->down->len; i++) {
        int service = g_array_index(problem->down, int, i);
        if (!probe_due(problem->student, service, now))
            take_down(problem->model, odds, service);
    }
    wsc_chart_unref(problem->probe);
    problem->probe_set = set;
    return problem->probe = wsc_chart_new(&problem->surveyor, odds);
}

static void draw_venture(WscProblem *problem) {
    WscStudent *student = problem->student;
    double runs = student->experience->runs;
    g_clear_pointer(&problem->outlook.venture, wsc_chart_unref);
    problem->venture_left = fmin(1 + floor(runs / 1000), 16);
    double affordable = problem->venture_left * work_for_a_run * 4;
    if (runs == 0 ||
        wsc_random_uniform(&student->random) * (double)problem->surveyor.work > affordable)
        return;
    WscReading reading = {student->experience, WSC_LEARN_ADAPTIVE, &student->random, runs};
    WscOdds *odds = wsc_estimate_odds(&reading, problem->model, problem->contexts);
    problem->outlook.venture = wsc_chart_new(&problem->surveyor, without_the_down(problem, odds));
}

WscChart *wsc_problem_venture(WscProblem *problem, double now) {
    if (problem->student->settings.learner != WSC_LEARN_ADAPTIVE)
        return NULL;
    WscChart *probe = probe_chart(problem, now);
    if (probe)
        return wsc_chart_ref(probe);
    if (problem->venture_left <= 0)
        draw_venture(problem);
    problem->venture_left--;
    return wsc_chart_ref(problem->outlook.venture);
}

const WscLearnable *wsc_problem_learnable(WscProblem *problem) {
    const WscStudent *student = problem->student;
    if (problem->learnable && student->experience->runs < 2 * problem->learnable_since)
        return problem->learnable;
    if (!problem->outlook.usual)
        renew_outlook(problem);
    WscChart *chart = problem->outlook.best;
    g_autoptr(WscPosition) start = wsc_position_new(problem->model);
    g_autoptr(WscDiags) unreported = wsc_diags_new(); /* the next run meets the same errors */
    const WscRoute *route =
        problem->frozen ? problem->frozen : wsc_chart_route(chart, start, unreported);
    g_free(problem->learnable);
    problem->learnable = route ? wsc_identify(problem->model, chart->odds, route->plan) : NULL;
    problem->learnable_since = student->experience->runs;
    return problem->learnable;
}
